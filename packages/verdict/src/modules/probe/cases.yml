source: Built from ansible/modules/stat.py of ansible-core 2.20, not recorded.
action: ansible.builtin.stat
cases:
  a file whose time differs from run to run:
    verdict: []
    runs:
      - changed: false
        stat: { exists: true, mtime: 1767232800 }
        invocation: &task { module_args: { path: /var/log/syslog } }
      - { changed: false, stat: { exists: true, mtime: 1767319200 }, invocation: *task }
---
source: Built from ansible/modules/find.py of ansible-core 2.20, not recorded.
action: ansible.builtin.find
cases:
  a file that turns up, and is removed:
    verdict: drift
    runs:
      - [
          { changed: false, files: [], invocation: &any { module_args: { paths: [/etc/sudoers.d] } } },
          &idle { action: file, changed: false, skipped: true, results: [] },
        ]
      - - { changed: false, files: [{ path: /etc/sudoers.d/x }], invocation: *any }
        - &removal {
            action: file,
            changed: true,
            results:
              [{ changed: true, item: x, invocation: { module_args: { path: /etc/sudoers.d/x, state: absent } } }],
          }
  a file that has become old:
    verdict: intended
    runs:
      - [{ changed: false, files: [], invocation: &old { module_args: { paths: [/etc/sudoers.d], age: 30d } } }, *idle]
      - [{ changed: false, files: [{ path: /etc/sudoers.d/x }], invocation: *old }, *removal]
