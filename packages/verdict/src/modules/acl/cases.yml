source: Built from plugins/modules/acl.py of ansible.posix, not recorded.
action: ansible.posix.acl
cases:
  an entry that someone took away:
    verdict: drift
    runs:
      - {
          changed: false,
          invocation:
            &backup {
              module_args: { path: /etc/report.conf, etype: user, entity: backup, permissions: r, state: present },
            },
        }
      - &set { changed: true, invocation: *backup }
  an entry whose mask a task's mode sets back, with a check in between:
    cause: [conflicting-tasks, conflicting-tasks]
    modes: [apply, apply, apply, check, apply]
    runs:
      - &fight
        - &mode {
            action: file,
            changed: true,
            state: file,
            mode: "0600",
            diff: { before: { mode: "0640" }, after: { mode: "0600" } },
            invocation: &private { module_args: { path: /etc/report.conf, mode: "0600" } },
          }
        - *set
      - *fight
      - *fight
      - [*mode, { changed: false, invocation: *backup }]
      - *fight
  a mode that is neither side's:
    verdict: [drift, conflicting-tasks]
    runs:
      - *fight
      - *fight
      - *fight
      - [{ <<: *mode, diff: { before: { mode: "0646" }, after: { mode: "0600" } } }, *set]
