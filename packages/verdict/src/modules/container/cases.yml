source: Built from plugins/module_utils/_module_container/module.py of community.docker, not recorded.
action: community.docker.docker_container
cases:
  options that the engine respells:
    cause: module-mismatch
    runs:
      - {
          changed: true,
          diff: { before: { exists: false }, after: { exists: true } },
          invocation:
            &web {
              module_args: { name: web, image: "nginx:1.27", state: started, capabilities: [net_admin], memory: 1g },
            },
        }
      - &respelled {
          changed: true,
          diff:
            {
              before: { capabilities: [CAP_NET_ADMIN], running: true },
              after: { capabilities: [net_admin], running: true },
            },
          invocation: *web,
        }
      - *respelled
  a real difference beside the respelled one:
    verdict: drift
    runs:
      - *respelled
      - *respelled
      - {
          changed: true,
          diff:
            {
              before: { capabilities: [CAP_NET_ADMIN], memory: 0 },
              after: { capabilities: [net_admin], memory: 1073741824 },
            },
          invocation: *web,
        }
  a container that was found stopped:
    verdict: drift
    runs:
      - { changed: false, diff: { before: { running: true }, after: { running: true } }, invocation: *web }
      - { changed: true, diff: { before: { running: false }, after: { running: true } }, invocation: *web }
  a new image:
    verdict: intended
    commits: [a, b]
    runs:
      - { changed: false, invocation: *web }
      - {
          changed: true,
          diff: { before: { image: "sha256:aa" }, after: { image: "sha256:bb" } },
          invocation:
            { module_args: { name: web, image: "nginx:1.28", state: started, capabilities: [net_admin], memory: 1g } },
        }
  a tag that is pulled and has moved:
    verdict: intended
    runs:
      - {
          changed: true,
          diff: { before: { image: "sha256:00" }, after: { image: "sha256:aa" } },
          invocation: &pull { module_args: { name: web, image: "nginx:stable", pull: always } },
        }
      - { changed: false, invocation: *pull }
      - { changed: true, diff: { before: { image: "sha256:aa" }, after: { image: "sha256:bb" } }, invocation: *pull }
