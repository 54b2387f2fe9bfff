source: Built from plugins/modules/win_firewall_rule.ps1 of community.windows, not recorded.
action: community.windows.win_firewall_rule
cases:
  a rule that was disabled:
    verdict: drift
    runs:
      - { changed: false, msg: "Firewall rule(s) changed '' - unchanged 'HTTPS'" }
      - changed: true
        msg: "Firewall rule(s) changed 'HTTPS' - unchanged ''"
        diff: { prepared: "[HTTPS]\n-Enabled='False'\n+Enabled='True'\n" }
---
source: Built from plugins/modules/win_scheduled_task.ps1 of community.windows, not recorded.
action: community.windows.win_scheduled_task
cases:
  a task that was disabled:
    verdict: drift
    runs:
      - { changed: false }
      - &changed { changed: true, diff: { prepared: "[Settings]\n-Enabled=False\n+Enabled=True" } }
  a password that is set on every run:
    cause: always-changed
    runs:
      - &changed2 { changed: true, diff: { prepared: "" } }
      - *changed2
      - *changed2
  a task that was disabled, beside that password:
    verdict: drift
    runs:
      - *changed2
      - *changed2
      - *changed2
      - *changed
