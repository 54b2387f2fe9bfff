source: Built from ansible/modules/user.py of ansible-core 2.20, not recorded.
action: ansible.builtin.user
cases:
  a shell that was changed:
    verdict: drift
    modes: [apply, check]
    runs:
      - changed: false
        name: deploy
        state: present
        append: false
        shell: /bin/bash
        home: /home/deploy
        invocation: &task { module_args: { name: deploy, shell: /bin/bash, state: present } }
      - changed: true
        name: deploy
        state: present
        append: false
        shell: /bin/sh
        home: /home/deploy
        invocation: *task
  a hash with a new salt on every run:
    cause: unsalted-hash
    runs:
      - &changed
        changed: true
        name: deploy
        state: present
        append: false
        shell: /bin/bash
        home: /home/deploy
        password: NOT_LOGGING_PASSWORD
        invocation:
          module_args:
            name: deploy
            shell: /bin/bash
            state: present
            password: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER
            update_password: always
      - *changed
      - *changed
