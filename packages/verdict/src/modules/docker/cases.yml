source: Built from plugins/modules/docker_network.py of community.docker, not recorded.
action: community.docker.docker_network
cases:
  a network that was removed:
    verdict: drift
    runs:
      - changed: false
        diff: { before: { exists: true }, after: { exists: true } }
        invocation: &task { module_args: { name: shop, driver: bridge, state: present } }
      - { changed: true, diff: { before: { exists: false }, after: { exists: true } }, invocation: *task }
  a network that is made anew by force:
    cause: always-changed
    runs:
      - &changed
        changed: true
        diff: { before: { exists: true }, after: { exists: true } }
        invocation: { module_args: { name: shop, force: true, state: present } }
      - *changed
      - *changed
---
source: Built from plugins/modules/docker_volume.py of community.docker, not recorded.
action: community.docker.docker_volume
cases:
  a volume that was removed:
    verdict: drift
    runs:
      - changed: false
        diff: { before: { exists: true }, after: { exists: true } }
        invocation: &task
          module_args: { volume_name: data, driver: local, recreate: never, labels: { tier: gold }, state: present }
      - { changed: true, diff: { before: { exists: false }, after: { exists: true } }, invocation: *task }
  a volume that is made anew on every run:
    cause: always-changed
    runs:
      - &changed
        changed: true
        diff: { before: { exists: true }, after: { exists: true } }
        invocation:
          module_args: { volume_name: data, driver: local, recreate: always, labels: { tier: gold }, state: present }
      - *changed
      - *changed
  a label that differs and is left alone:
    verdict: []
    runs:
      - &ok
        changed: false
        diff: { before: { exists: true, labels.tier: null }, after: { exists: true, labels.tier: gold } }
        invocation: *task
      - *ok
---
source: Built from plugins/modules/docker_login.py of community.docker, not recorded.
action: community.docker.docker_login
cases:
  one of two logins was removed:
    verdict: drift
    runs:
      - - changed: false
          invocation: &task
            module_args:
              registry_url: a.example.org
              username: ci
              password: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER
              state: present
        - changed: true
          invocation: &task2
            module_args:
              registry_url: b.example.org
              username: ci
              password: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER
              state: present
      - - { changed: true, invocation: *task }
        - { changed: false, invocation: *task2 }
  a login that is renewed on every run:
    cause: always-changed
    runs:
      - &changed
        changed: true
        invocation:
          module_args:
            registry_url: a.example.org
            username: ci
            password: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER
            reauthorize: true
            state: present
      - *changed
      - *changed
---
source: Built from plugins/modules/docker_image_pull.py of community.docker, not recorded.
action: community.docker.docker_image_pull
cases:
  an image that was removed:
    verdict: drift
    runs:
      - &ok
        changed: false
        image: { Id: "sha256:4f1c" }
        diff: { before: { id: "sha256:4f1c" }, after: { id: "sha256:4f1c" } }
        invocation: &task { module_args: { name: nginx, tag: "1.27", pull: always } }
      - changed: true
        image: { Id: "sha256:4f1c" }
        diff: { before: { exists: false }, after: { id: "sha256:4f1c" } }
        invocation: *task
  a tag that moved:
    verdict: intended
    runs:
      - *ok
      - changed: true
        image: { Id: "sha256:9be2" }
        diff: { before: { id: "sha256:4f1c" }, after: { id: "sha256:9be2" } }
        invocation: *task
  a pull that a check always expects:
    cause: check-mode-artifact
    modes: [apply, check]
    runs:
      - *ok
      - changed: true
        image: { Id: "sha256:4f1c" }
        diff: { before: { id: "sha256:4f1c" }, after: { id: unknown } }
        invocation: *task
---
source: Built from plugins/modules/docker_prune.py of community.docker, not recorded.
action: community.docker.docker_prune
cases:
  images that were left behind:
    verdict: intended
    runs:
      - { changed: false, images: [], images_space_reclaimed: 0, invocation: &task { module_args: { images: true } } }
      - { changed: true, images: [{ Deleted: "sha256:4f1c" }], images_space_reclaimed: 4096, invocation: *task }
