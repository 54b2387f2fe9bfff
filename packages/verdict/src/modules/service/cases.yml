source: Built from ansible/modules/systemd_service.py of ansible-core 2.20, not recorded.
action: ansible.builtin.systemd_service
cases:
  a unit that was found stopped:
    verdict: drift
    runs:
      - {
          changed: false,
          name: app,
          state: started,
          status: { ActiveState: active, MainPID: "41" },
          invocation:
            &start { module_args: { name: app, state: started, enabled: true, daemon_reload: false, scope: system } },
        }
      - {
          changed: true,
          name: app,
          state: started,
          status: { ActiveState: inactive, MainPID: "0" },
          invocation: *start,
        }
  a unit that the playbook now stops:
    verdict: intended
    commits: [a, b]
    runs:
      - { changed: false, name: app, state: started, status: { ActiveState: active }, invocation: *start }
      - {
          changed: true,
          name: app,
          state: stopped,
          status: { ActiveState: active },
          invocation:
            { module_args: { name: app, state: stopped, enabled: true, daemon_reload: false, scope: system } },
        }
  a restart, which the result calls started:
    cause: forced-restart
    runs:
      - &restart {
          changed: true,
          name: app,
          state: started,
          status: { ActiveState: active },
          invocation: { module_args: { name: app, state: restarted, scope: system } },
        }
      - *restart
  a restart without its arguments:
    cause: forced-restart
    runs:
      - &bare { changed: true, name: app, state: started, status: { ActiveState: active } }
      - *bare
  a unit that is found stopped in every run, without its arguments:
    verdict: drift
    runs:
      - &stopped { changed: true, name: app, state: started, status: { ActiveState: failed } }
      - *stopped
      - *stopped
      - *stopped
