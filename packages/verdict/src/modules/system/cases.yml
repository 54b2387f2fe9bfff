source: Built from ansible/modules/group.py of ansible-core 2.20, not recorded.
action: ansible.builtin.group
cases:
  a group that was deleted:
    verdict: drift
    runs:
      - changed: false
        name: deploy
        gid: 1500
        state: present
        system: false
        invocation: &task { module_args: { name: deploy, gid: 1500, state: present } }
      - { changed: true, name: deploy, gid: 1500, state: present, system: false, invocation: *task }
---
source: Built from ansible/modules/hostname.py of ansible-core 2.20, not recorded.
action: ansible.builtin.hostname
cases:
  a host that was renamed:
    verdict: drift
    runs:
      - { changed: false, name: shop, invocation: &task { module_args: { name: shop } } }
      - changed: true
        name: shop
        diff: { before: "hostname = localhost\n", after: "hostname = shop\n" }
        invocation: *task
---
source: Built from plugins/modules/timezone.py of community.general, not recorded.
action: community.general.timezone
cases:
  a zone that was set by hand:
    verdict: drift
    runs:
      - &changed
        changed: true
        diff: { before: { name: Europe/Oslo }, after: { name: Etc/UTC } }
        invocation: &task { module_args: { name: Etc/UTC } }
      - { changed: true, diff: { before: { name: Asia/Tokyo }, after: { name: Etc/UTC } }, invocation: *task }
  two roles that want different zones:
    cause: [conflicting-tasks, conflicting-tasks]
    runs:
      - - *changed
        - &changed2
          changed: true
          diff: { before: { name: Etc/UTC }, after: { name: Europe/Oslo } }
          invocation: { module_args: { name: Europe/Oslo } }
      - - *changed
        - *changed2
      - - *changed
        - *changed2
---
source: Built from plugins/modules/locale_gen.py of community.general, not recorded.
action: community.general.locale_gen
cases:
  a locale that was removed:
    verdict: drift
    runs:
      - changed: false
        name: [en_GB.UTF-8]
        mechanism: glibc
        invocation: &task { module_args: { name: [en_GB.UTF-8], state: present } }
      - { changed: true, name: [en_GB.UTF-8], mechanism: glibc, invocation: *task }
---
source: Built from plugins/modules/alternatives.py of community.general, not recorded.
action: community.general.alternatives
cases:
  one of two alternatives on offer was removed:
    verdict: drift
    runs:
      - - &changed
          changed: true
          invocation:
            module_args: { name: java, link: /usr/bin/java, path: /opt/jdk17/bin/java, priority: 17, state: present }
        - changed: true
          invocation: &task
            module_args: { name: java, link: /usr/bin/java, path: /opt/jdk21/bin/java, priority: 21, state: present }
      - - *changed
        - { changed: false, invocation: *task }
  two tasks that each choose their own:
    cause: [conflicting-tasks, conflicting-tasks]
    runs:
      - - &changed2
          changed: true
          invocation:
            module_args: { name: java, link: /usr/bin/java, path: /opt/jdk17/bin/java, priority: 17, state: selected }
        - &changed3
          changed: true
          invocation:
            module_args: { name: java, link: /usr/bin/java, path: /opt/jdk21/bin/java, priority: 21, state: selected }
      - - *changed2
        - *changed3
      - - *changed2
        - *changed3
---
source: Built from plugins/modules/sysrc.py of community.general, not recorded.
action: community.general.sysrc
cases:
  one of two values in a list was taken out:
    verdict: drift
    runs:
      - - &changed
          changed: true
          invocation:
            module_args: { name: cloned_interfaces, value: lo1, state: value_present, path: /etc/rc.conf, delim: " " }
        - changed: true
          invocation: &task
            module_args:
              name: cloned_interfaces
              value: bridge0
              state: value_present
              path: /etc/rc.conf
              delim: " "
      - - *changed
        - { changed: false, invocation: *task }
---
source: Built from plugins/modules/sudoers.py of community.general, not recorded.
action: community.general.sudoers
cases:
  a rule that was edited:
    verdict: drift
    runs:
      - changed: false
        invocation: &task
          module_args:
            name: backup
            user: backup
            commands: [/usr/bin/rsync]
            sudoers_path: /etc/sudoers.d
            state: present
      - { changed: true, invocation: *task }
