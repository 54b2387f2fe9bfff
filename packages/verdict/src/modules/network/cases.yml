source: Built from plugins/modules/ios_config.py of cisco.ios, not recorded.
action: cisco.ios.ios_config
cases:
  an abbreviated line:
    cause: module-mismatch
    runs:
      - {
          changed: true,
          banners: {},
          commands: &all [interface Gi0/1, shut, mtu 9000],
          updates: *all,
          invocation:
            &port {
              module_args: { lines: [shut, mtu 9000], parents: [interface Gi0/1], match: line, save_when: never },
            },
        }
      - &usual {
          changed: true,
          banners: {},
          commands: &short [interface Gi0/1, shut],
          updates: *short,
          invocation: *port,
        }
      - *usual
  a line that someone removed, beside the abbreviated one:
    verdict: drift
    runs:
      - *usual
      - *usual
      - { changed: true, banners: {}, commands: *all, updates: *all, invocation: *port }
  a new line:
    verdict: intended
    commits: [a, a, b]
    runs:
      - *usual
      - *usual
      - {
          changed: true,
          banners: {},
          updates: [interface Gi0/1, shut, mtu 1500],
          invocation:
            { module_args: { lines: [shut, mtu 1500], parents: [interface Gi0/1], match: line, save_when: never } },
        }
---
source: Built from plugins/modules/junos_config.py of junipernetworks.junos, not recorded.
action: junipernetworks.junos.junos_config
cases:
  a service that was deleted:
    verdict: drift
    runs:
      - { changed: false, invocation: &task { module_args: { lines: [set system services ssh], update: merge } } }
      - { changed: true, diff: { prepared: "[edit system services]\n+    ssh;" }, invocation: *task }
  a rollback on every run:
    cause: always-changed
    runs:
      - &changed { changed: true, invocation: { module_args: { rollback: 1 } } }
      - *changed
      - *changed
---
source: Built from plugins/modules/ios_vlans.py of cisco.ios, not recorded.
action: cisco.ios.ios_vlans
cases:
  a VLAN that was renamed:
    verdict: drift
    runs:
      - changed: false
        before: [{ vlan_id: 10, name: shop }]
        commands: []
        invocation: &task { module_args: { config: [{ vlan_id: 10, name: shop }], state: merged } }
      - changed: true
        before: [{ vlan_id: 10, name: test }]
        after: [{ vlan_id: 10, name: shop }]
        commands: [vlan 10, name shop]
        invocation: *task
---
source: Built from plugins/modules/ios_interfaces.py of cisco.ios, not recorded.
action: cisco.ios.ios_interfaces
cases:
  a default that the device does not show:
    cause: module-mismatch
    runs:
      - &changed
        changed: true
        before: [{ name: GigabitEthernet0/1, enabled: true, description: uplink }]
        after: [{ name: GigabitEthernet0/1, enabled: true, description: uplink }]
        commands: [interface GigabitEthernet0/1, mtu 1500]
        invocation: &task
          module_args: { config: [{ name: GigabitEthernet0/1, mtu: 1500, description: uplink }], state: merged }
      - *changed
      - *changed
  a description that was removed, beside that default:
    verdict: drift
    runs:
      - *changed
      - *changed
      - changed: true
        before: [{ name: GigabitEthernet0/1, enabled: true }]
        after: [{ name: GigabitEthernet0/1, enabled: true, description: uplink }]
        commands: [interface GigabitEthernet0/1, description uplink, mtu 1500]
        invocation: *task
---
source: Built from plugins/modules/ios_command.py of cisco.ios, not recorded.
action: cisco.ios.ios_command
cases:
  output that differs from run to run:
    verdict: []
    runs:
      - { changed: false, stdout: ["02:00:01.000 UTC"], invocation: &task { module_args: { commands: [show clock] } } }
      - { changed: false, stdout: ["02:00:02.000 UTC"], invocation: *task }
