source: Built from ansible/modules/lineinfile.py of ansible-core 2.20, not recorded.
action: ansible.builtin.lineinfile
cases:
  a line that was edited:
    verdict: drift
    runs:
      - changed: false
        msg: ""
        invocation: &task
          module_args:
            path: /etc/ssh/sshd_config
            regexp: "^PermitRootLogin"
            line: PermitRootLogin no
            state: present
      - changed: true
        msg: line replaced
        diff:
          - before: "PermitRootLogin yes\n"
            after: "PermitRootLogin no\n"
            before_header: "/etc/ssh/sshd_config (content)"
        invocation: *task
  a line that it never finds again:
    cause: appending-edit
    runs:
      - changed: true
        msg: line added
        diff: [{ before: "", after: "Welcome\nto the shop\n", before_header: "/etc/motd (content)" }]
        invocation: &task2 { module_args: { path: /etc/motd, line: "Welcome\nto the shop", state: present } }
      - changed: true
        msg: line added
        diff:
          - before: "Welcome\nto the shop\n"
            after: "Welcome\nto the shop\nWelcome\nto the shop\n"
            before_header: "/etc/motd (content)"
        invocation: *task2
      - changed: true
        msg: line added
        diff:
          - before: "Welcome\nto the shop\nWelcome\nto the shop\n"
            after: "Welcome\nto the shop\nWelcome\nto the shop\nWelcome\nto the shop\n"
            before_header: "/etc/motd (content)"
        invocation: *task2
