source: Built from plugins/modules/ufw.py of community.general, not recorded.
action: community.general.ufw
cases:
  a rule that was deleted, beside one for the same port over another protocol:
    verdict: drift
    modes: [apply, check]
    runs:
      - - &tcp { changed: true, invocation: { module_args: { rule: allow, port: "53", to_port: "53", proto: tcp } } }
        - &udp { changed: true, invocation: { module_args: { rule: allow, port: "53", to_port: "53", proto: udp } } }
      - [*tcp, { <<: *udp, changed: false }]
  one task that allows what another denies:
    cause: [conflicting-tasks, conflicting-tasks]
    runs:
      - &both [
          *tcp,
          { changed: true, invocation: { module_args: { rule: deny, port: "53", to_port: "53", proto: tcp } } },
        ]
      - *both
      - *both
  a reload on every run:
    cause: forced-restart
    runs:
      - &reload { changed: true, invocation: { module_args: { state: reloaded } } }
      - *reload
