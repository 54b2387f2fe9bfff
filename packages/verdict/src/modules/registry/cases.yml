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
---
source: Built from plugins/modules/win_regedit.ps1 of ansible.windows, not recorded.
action: ansible.windows.win_regedit
cases:
  values of one name under two keys:
    verdict: drift
    runs:
      - - &changed
          changed: true
          data_changed: true
          data_type_changed: false
          invocation:
            module_args: { path: 'HKLM:\Software\Shop', name: Level, data: 1, type: dword, state: present }
        - changed: true
          data_changed: true
          data_type_changed: false
          invocation: &task
            module_args: { path: 'HKLM:\Software\Blog', name: Level, data: 2, type: dword, state: present }
      - - *changed
        - { changed: false, data_changed: false, data_type_changed: false, invocation: *task }
  one value, spelt in two cases:
    cause: [conflicting-tasks, conflicting-tasks]
    runs:
      - - *changed
        - &changed2
          changed: true
          data_changed: true
          data_type_changed: false
          invocation:
            module_args: { path: 'HKLM:\Software\SHOP', name: Level, data: 2, type: dword, state: present }
      - - *changed
        - *changed2
      - - *changed
        - *changed2
---
source: Built from plugins/modules/win_environment.ps1 of ansible.windows, not recorded.
action: ansible.windows.win_environment
cases:
  one variable for the machine and for the account:
    verdict: drift
    runs:
      - - &changed
          changed: true
          invocation: { module_args: { name: TEMP, level: machine, value: 'D:\Temp', state: present } }
        - changed: true
          invocation: &task { module_args: { name: TEMP, level: user, value: 'E:\Temp', state: present } }
      - - *changed
        - { changed: false, invocation: *task }
---
source: Built from plugins/modules/win_path.ps1 of ansible.windows, not recorded.
action: ansible.windows.win_path
cases:
  one of two folders was taken off the path:
    verdict: drift
    runs:
      - - &changed
          changed: true
          invocation: { module_args: { name: PATH, scope: machine, elements: ['C:\Tools'], state: present } }
        - changed: true
          invocation: &task { module_args: { name: PATH, scope: machine, elements: ['C:\Go\bin'], state: present } }
      - - *changed
        - { changed: false, invocation: *task }
