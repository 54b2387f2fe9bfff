source: Built from plugins/modules/rabbitmq_user.py of community.rabbitmq, not recorded.
action: community.rabbitmq.rabbitmq_user
cases:
  an account's permissions on two virtual hosts:
    verdict: drift
    runs:
      - - &changed
          changed: true
          user: app
          state: present
          invocation: { module_args: { user: app, node: rabbit, vhost: /shop, read_priv: ".*", state: present } }
        - changed: true
          user: app
          state: present
          invocation: &task
            module_args: { user: app, node: rabbit, vhost: /blog, read_priv: "^feed", state: present }
      - - *changed
        - { changed: false, user: app, state: present, invocation: *task }
  an account that is made anew by force:
    cause: always-changed
    runs:
      - &changed2
        changed: true
        user: app
        state: present
        invocation:
          module_args: { user: app, node: rabbit, vhost: /shop, read_priv: ".*", state: present, force: true }
      - *changed2
      - *changed2
---
source: Built from plugins/modules/rabbitmq_policy.py of community.rabbitmq, not recorded.
action: community.rabbitmq.rabbitmq_policy
cases:
  policies of one name on two virtual hosts:
    verdict: drift
    runs:
      - - &changed
          changed: true
          name: limits
          state: present
          invocation:
            module_args:
              name: limits
              node: rabbit
              vhost: /shop
              pattern: ".*"
              tags: { max-length: 1000 }
              state: present
        - changed: true
          name: limits
          state: present
          invocation: &task
            module_args:
              name: limits
              node: rabbit
              vhost: /blog
              pattern: "^feed"
              tags: { max-length: 1000 }
              state: present
      - - *changed
        - { changed: false, name: limits, state: present, invocation: *task }
---
source: Built from plugins/modules/rabbitmq_plugin.py of community.rabbitmq, not recorded.
action: community.rabbitmq.rabbitmq_plugin
cases:
  one of two plugins was disabled:
    verdict: drift
    runs:
      - - &changed
          changed: true
          enabled: [rabbitmq_management]
          disabled: []
          invocation: { module_args: { names: rabbitmq_management, new_only: true, state: enabled } }
        - changed: true
          enabled: [rabbitmq_shovel]
          disabled: []
          invocation: &task { module_args: { names: rabbitmq_shovel, new_only: true, state: enabled } }
      - - *changed
        - { changed: false, enabled: [], disabled: [], invocation: *task }
  two tasks that each disable the other's plugin:
    cause: [conflicting-tasks, conflicting-tasks]
    runs:
      - - &changed2
          changed: true
          enabled: [rabbitmq_management]
          disabled: [rabbitmq_shovel]
          invocation: { module_args: { names: rabbitmq_management, new_only: false, state: enabled } }
        - &changed3
          changed: true
          enabled: [rabbitmq_shovel]
          disabled: [rabbitmq_management]
          invocation: { module_args: { names: rabbitmq_shovel, new_only: false, state: enabled } }
      - - *changed2
        - *changed3
      - - *changed2
        - *changed3
