source: Built from plugins/modules/win_command.ps1 of ansible.windows, not recorded.
action: ansible.windows.win_command
cases:
  no guard:
    cause: unguarded-command
    runs:
      - &run { changed: true, cmd: iisreset, rc: 0, stdout: "", start: "2026-01-01 02:00:00.000000" }
      - *run
  a creates whose file has gone:
    verdict: drift
    runs:
      - { changed: true, cmd: setup.exe, rc: 0, start: "2026-01-01 02:00:00.000000" }
      - { changed: false, cmd: setup.exe, rc: 0, skipped: true, msg: 'skipped, since C:\App exists' }
      - { changed: true, cmd: setup.exe, rc: 0, start: "2026-01-03 02:00:00.000000" }
---
source: Built from ansible/plugins/action/script.py of ansible-core 2.20, not recorded.
action: ansible.builtin.script
cases:
  work to do again, where changed_when reads the output:
    verdict: drift
    runs:
      - { changed: false, rc: 0, stdout: "" }
      - { changed: true, rc: 0, stdout: "installed\n" }
  no guard:
    cause: unguarded-command
    runs:
      - &changed { changed: true, rc: 0, stdout: "" }
      - *changed
      - *changed
---
source: Built from ansible/plugins/action/raw.py of ansible-core 2.20, not recorded.
action: ansible.builtin.raw
cases:
  work to do again, where changed_when reads the output:
    verdict: drift
    runs:
      - { changed: false, rc: 0, stdout: "" }
      - { changed: true, rc: 0, stdout: "installed\n" }
  no guard:
    cause: unguarded-command
    runs:
      - &changed { changed: true, rc: 0, stdout: "" }
      - *changed
      - *changed
