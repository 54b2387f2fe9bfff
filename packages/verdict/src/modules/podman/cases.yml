source: Built from plugins/modules/podman_network.py of containers.podman, not recorded.
action: containers.podman.podman_network
cases:
  a network that was removed:
    verdict: drift
    runs:
      - { changed: false, actions: [], invocation: &task { module_args: { name: shop, state: present } } }
      - { changed: true, actions: [created shop], invocation: *task }
  a network that is made anew on every run:
    cause: forced-restart
    runs:
      - &changed
        changed: true
        actions: [recreated shop]
        invocation: { module_args: { name: shop, recreate: true, state: present } }
      - *changed
      - *changed
---
source: Built from plugins/module_utils/podman/podman_image_lib.py of containers.podman, not recorded.
action: containers.podman.podman_image
cases:
  an image that was removed:
    verdict: drift
    runs:
      - changed: false
        actions: []
        invocation: &task { module_args: { name: quay.io/shop/api, tag: "2", state: present } }
      - { changed: true, actions: ["Pulled image quay.io/shop/api:2"], invocation: *task }
  a tag that moved:
    verdict: intended
    runs:
      - &ok
        changed: false
        actions: []
        invocation: &task2 { module_args: { name: quay.io/shop/api, tag: "2", state: present, force: true } }
      - &changed { changed: true, actions: ["Pulled image quay.io/shop/api:2"], invocation: *task2 }
  a pull that a check always expects:
    cause: check-mode-artifact
    modes: [apply, check]
    runs:
      - *ok
      - *changed
---
source: Built from plugins/modules/podman_login.py of containers.podman, not recorded.
action: containers.podman.podman_login
cases:
  one of two logins was removed:
    verdict: drift
    runs:
      - - changed: false
          invocation: &task
            module_args: { registry: a.example.org, username: ci, password: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER }
        - changed: true
          invocation: &task2
            module_args: { registry: b.example.org, username: ci, password: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER }
      - - { changed: true, invocation: *task }
        - { changed: false, invocation: *task2 }
