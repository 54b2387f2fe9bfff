source: Built from plugins/modules/win_feature.ps1 of ansible.windows, not recorded.
action: ansible.windows.win_feature
cases:
  a feature that was removed:
    verdict: drift
    runs:
      - { changed: false, exitcode: NoChangeNeeded, feature_result: [], reboot_required: false }
      - changed: true
        exitcode: Success
        feature_result: [{ display_name: "Web Server (IIS)", success: true }]
        reboot_required: false
---
source: Built from plugins/modules/win_package.ps1 of ansible.windows, not recorded.
action: ansible.windows.win_package
cases:
  a program that was uninstalled:
    verdict: drift
    runs:
      - changed: false
        reboot_required: false
        invocation: &task { module_args: { path: 'C:\Setup\agent.msi', state: present } }
      - { changed: true, rc: 0, reboot_required: false, invocation: *task }
  an installer with nothing to look for:
    cause: always-changed
    runs:
      - &changed
        changed: true
        rc: 0
        reboot_required: false
        invocation: { module_args: { path: 'C:\Setup\agent.exe', arguments: /S, state: present } }
      - *changed
      - *changed
