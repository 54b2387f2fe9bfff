source: Built from ansible/modules/git.py of ansible-core 2.20, not recorded.
action: ansible.builtin.git
cases:
  a checkout that was moved:
    verdict: drift
    runs:
      - &ok
        changed: false
        before: a1047eab1035d58682a53557e0b2a75edbfd15fd
        after: a1047eab1035d58682a53557e0b2a75edbfd15fd
        invocation: &task { module_args: { repo: "https://git.example.org/app.git", dest: /srv/app, version: v2 } }
      - changed: true
        before: "99f707ef02f096ed1e08d922e18da99b31d43e4f"
        after: a1047eab1035d58682a53557e0b2a75edbfd15fd
        invocation: *task
  a check that expects a change at the same revision:
    cause: check-mode-artifact
    modes: [apply, check]
    runs:
      - *ok
      - changed: true
        before: a1047eab1035d58682a53557e0b2a75edbfd15fd
        after: a1047eab1035d58682a53557e0b2a75edbfd15fd
        remote_url_changed: false
        invocation: *task
