source: Built from ansible/plugins/action/reboot.py of ansible-core 2.20, not recorded.
action: ansible.builtin.reboot
cases:
  a reboot on every run:
    cause: forced-restart
    runs:
      - &changed { changed: true, rebooted: true, elapsed: 31 }
      - *changed
      - *changed
