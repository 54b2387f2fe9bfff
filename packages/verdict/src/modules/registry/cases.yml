source: Built from plugins/modules/win_regedit.ps1 of ansible.windows, not recorded.
action: ansible.windows.win_regedit
cases:
  a value that a group policy sets back after every run:
    verdict: drift
    runs:
      - &set {
          changed: true,
          data_changed: true,
          data_type_changed: false,
          invocation:
            &one { module_args: { path: 'HKLM:\Software\App', name: Level, data: 1, type: dword, state: present } },
        }
      - *set
      - *set
      - *set
  a new value:
    verdict: intended
    commits: [a, b]
    runs:
      - { changed: false, data_changed: false, data_type_changed: false, invocation: *one }
      - {
          changed: true,
          data_changed: true,
          data_type_changed: false,
          invocation:
            { module_args: { path: 'HKLM:\Software\App', name: Level, data: 2, type: dword, state: present } },
        }
