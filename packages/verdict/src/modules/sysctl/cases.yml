source: Built from plugins/modules/sysctl.py of ansible.posix, not recorded.
action: ansible.posix.sysctl
cases:
  a value that was set by hand:
    verdict: drift
    runs:
      - changed: false
        invocation: &task
          module_args: { name: vm.swappiness, value: "10", sysctl_file: /etc/sysctl.conf, state: present }
      - &changed { changed: true, invocation: *task }
  two roles that want different values:
    cause: [conflicting-tasks, conflicting-tasks]
    runs:
      - - *changed
        - &changed2
          changed: true
          invocation:
            module_args: { name: vm.swappiness, value: "60", sysctl_file: /etc/sysctl.conf, state: present }
      - - *changed
        - *changed2
      - - *changed
        - *changed2
