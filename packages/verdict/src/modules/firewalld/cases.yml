source: Built from plugins/modules/firewalld.py of ansible.posix, not recorded.
action: ansible.posix.firewalld
cases:
  a port that is open in one zone and closed in another:
    verdict: drift
    runs:
      - - &changed
          changed: true
          msg: "Permanent and Non-Permanent(immediate) operation, Changed port 9100/tcp to enabled"
          invocation:
            module_args: { port: "9100/tcp", zone: internal, permanent: true, immediate: true, state: enabled }
        - changed: true
          msg: "Permanent and Non-Permanent(immediate) operation, Changed port 9100/tcp to disabled"
          invocation: &task
            module_args: { port: "9100/tcp", zone: public, permanent: true, immediate: true, state: disabled }
      - - *changed
        - { changed: false, msg: "Permanent and Non-Permanent(immediate) operation", invocation: *task }
  one of two services was removed:
    verdict: drift
    runs:
      - - &changed2
          changed: true
          msg: "Permanent and Non-Permanent(immediate) operation, Changed service http to enabled"
          invocation: { module_args: { service: http, permanent: true, immediate: true, state: enabled } }
        - changed: true
          msg: "Permanent and Non-Permanent(immediate) operation, Changed service https to enabled"
          invocation: &task2 { module_args: { service: https, permanent: true, immediate: true, state: enabled } }
      - - *changed2
        - { changed: false, msg: "Permanent and Non-Permanent(immediate) operation", invocation: *task2 }
  one task opens what another closes:
    cause: [conflicting-tasks, conflicting-tasks]
    runs:
      - - &changed3
          changed: true
          msg: "Permanent and Non-Permanent(immediate) operation, Changed service ssh to enabled"
          invocation: { module_args: { service: ssh, permanent: true, immediate: true, state: enabled } }
        - &changed4
          changed: true
          msg: "Permanent and Non-Permanent(immediate) operation, Changed service ssh to disabled"
          invocation: { module_args: { service: ssh, permanent: true, immediate: true, state: disabled } }
      - - *changed3
        - *changed4
      - - *changed3
        - *changed4
