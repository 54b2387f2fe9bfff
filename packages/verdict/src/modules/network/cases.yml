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
