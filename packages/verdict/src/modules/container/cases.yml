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
---
source: Built from plugins/modules/docker_compose_v2.py of community.docker, not recorded.
action: community.docker.docker_compose_v2
cases:
  a container that was stopped:
    verdict: drift
    runs:
      - { changed: false, actions: [], invocation: &task { module_args: { project_src: /srv/shop, state: present } } }
      - { changed: true, actions: [{ what: container, id: shop-web-1, status: Starting }], invocation: *task }
  a restart on every run:
    cause: forced-restart
    runs:
      - &changed
        changed: true
        actions: [{ what: container, id: shop-web-1, status: Restarting }]
        invocation: { module_args: { project_src: /srv/shop, state: restarted } }
      - *changed
      - *changed
---
source: Built from plugins/modules/docker_image.py of community.docker, not recorded.
action: community.docker.docker_image
cases:
  an image that was removed:
    verdict: drift
    runs:
      - changed: false
        actions: []
        invocation: &task { module_args: { name: nginx, tag: "1.27", source: pull, state: present } }
      - { changed: true, actions: ["Pulled image nginx:1.27"], invocation: *task }
---
source: Built from plugins/module_utils/podman/podman_container_lib.py of containers.podman, not recorded.
action: containers.podman.podman_container
cases:
  another container that it asks for by name, and finds by id:
    cause: module-mismatch
    runs:
      - { changed: true, invocation: &side { module_args: { name: side, image: "side:3", pid: "container:store" } } }
      - &byId {
          changed: true,
          diff: { before: "pid - container:bf731a03e02c\n", after: "pid - container:store\n" },
          invocation: *side,
        }
      - *byId
  one more option beside that:
    verdict: drift
    runs:
      - { changed: true, invocation: *side }
      - *byId
      - *byId
      - {
          changed: true,
          diff:
            {
              before: "pid - container:bf731a03e02c\nprivileged - True\n",
              after: "pid - container:store\nprivileged - False\n",
            },
          invocation: *side,
        }
  a new image, after a rollout of another option:
    verdict: intended
    commits: [a, b, c]
    runs:
      - { changed: false, invocation: { module_args: { name: web, image: "web:1", memory: 1g } } }
      - {
          changed: true,
          diff: { before: "memory - 1g\n", after: "memory - 2g\n" },
          invocation: { module_args: { name: web, image: "web:1", memory: 2g } },
        }
      - {
          changed: true,
          diff: { before: "image - web:1\n", after: "image - web:2\n" },
          invocation: { module_args: { name: web, image: "web:2", memory: 2g } },
        }
