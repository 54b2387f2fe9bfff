source: Built from ansible/modules/dpkg_selections.py of ansible-core 2.20, not recorded.
action: ansible.builtin.dpkg_selections
cases:
  a hold that was lifted:
    verdict: drift
    runs:
      - changed: false
        before: hold
        after: hold
        invocation: &task { module_args: { name: nginx, selection: hold } }
      - { changed: true, before: install, after: hold, invocation: *task }
---
source: Built from ansible/modules/debconf.py of ansible-core 2.14, not recorded.
action: ansible.builtin.debconf
cases:
  one of a package's two answers was changed:
    verdict: drift
    runs:
      - - &changed
          changed: true
          msg: ""
          invocation: { module_args: { name: postfix, question: postfix/mailname, value: example.org, vtype: string } }
        - changed: true
          msg: ""
          invocation: &task
            module_args: { name: postfix, question: postfix/relayhost, value: mx.example.org, vtype: string }
      - - *changed
        - { changed: false, msg: "", invocation: *task }
  a password that cannot be read back:
    cause: unsalted-hash
    runs:
      - &changed2
        changed: true
        msg: ""
        invocation:
          module_args:
            name: slapd
            question: slapd/password1
            vtype: password
            value: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER
      - *changed2
      - *changed2
