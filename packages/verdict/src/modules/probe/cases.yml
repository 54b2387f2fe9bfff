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
