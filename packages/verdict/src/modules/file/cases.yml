source: Built from ansible/modules/file.py of ansible-core 2.20, not recorded.
action: ansible.builtin.file
cases:
  a mode that was widened:
    verdict: drift
    runs:
      - changed: false
        path: /srv/app
        state: directory
        mode: "0750"
        uid: 0
        gid: 0
        diff: { before: { path: /srv/app }, after: { path: /srv/app } }
        invocation: &task { module_args: { path: /srv/app, state: directory, mode: "0750" } }
      - changed: true
        path: /srv/app
        state: directory
        mode: "0750"
        uid: 0
        gid: 0
        diff: { before: { path: /srv/app, mode: "0777" }, after: { path: /srv/app, mode: "0750" } }
        invocation: *task
  a touch on every run:
    cause: touch
    runs:
      - &changed
        changed: true
        dest: /var/log/app.log
        state: file
        mode: "0644"
        uid: 0
        gid: 0
        invocation: { module_args: { path: /var/log/app.log, state: touch } }
      - *changed
      - *changed
---
source: Built from plugins/modules/win_file.ps1 of ansible.windows, not recorded.
action: ansible.windows.win_file
cases:
  a folder that was deleted:
    verdict: drift
    runs:
      - { changed: false }
      - { changed: true }
