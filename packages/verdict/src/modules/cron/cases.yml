source: Built from ansible/modules/cron.py of ansible-core 2.20, not recorded.
action: ansible.builtin.cron
cases:
  a job that was deleted:
    verdict: drift
    runs:
      - changed: false
        jobs: [backup]
        envs: []
        invocation: &task
          module_args: { name: backup, minute: "0", hour: "3", job: /usr/local/bin/backup, user: root, state: present }
      - { changed: true, jobs: [backup], envs: [], invocation: *task }
  a minute that is drawn anew on every run:
    cause: volatile-content
    runs:
      - changed: true
        jobs: [backup]
        envs: []
        invocation:
          module_args: { name: backup, minute: "17", hour: "3", job: /usr/local/bin/backup, user: root, state: present }
      - changed: true
        jobs: [backup]
        envs: []
        invocation:
          module_args: { name: backup, minute: "42", hour: "3", job: /usr/local/bin/backup, user: root, state: present }
      - changed: true
        jobs: [backup]
        envs: []
        invocation:
          module_args: { name: backup, minute: "5", hour: "3", job: /usr/local/bin/backup, user: root, state: present }
      - changed: true
        jobs: [backup]
        envs: []
        invocation:
          module_args: { name: backup, minute: "33", hour: "3", job: /usr/local/bin/backup, user: root, state: present }
