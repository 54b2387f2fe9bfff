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
