source: Built from plugins/modules/deploy_helper.py of community.general, not recorded.
action: community.general.deploy_helper
cases:
  a link that was pointed at another release:
    verdict: drift
    runs:
      - changed: false
        state: finalize
        invocation: &task { module_args: { path: /opt/api, state: finalize, keep_releases: 5, release: "41" } }
      - { changed: true, state: finalize, invocation: *task }
  an old release that is cleared away:
    verdict: intended
    runs:
      - changed: false
        state: clean
        invocation: &task2 { module_args: { path: /opt/api, state: clean, keep_releases: 5 } }
      - { changed: true, state: clean, invocation: *task2 }
