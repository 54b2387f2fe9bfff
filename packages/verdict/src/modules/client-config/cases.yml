source: Built from plugins/modules/git_config.py of community.general, not recorded.
action: community.general.git_config
cases:
  one name in two repositories:
    verdict: drift
    runs:
      - - &changed
          changed: true
          msg: setting changed
          invocation:
            module_args: { name: user.email, scope: local, repo: /srv/shop, value: "shop@example.org", state: present }
        - changed: true
          msg: setting changed
          invocation: &task
            module_args: { name: user.email, scope: local, repo: /srv/blog, value: "blog@example.org", state: present }
      - - *changed
        - { changed: false, msg: "", invocation: *task }
---
source: Built from plugins/modules/ssh_config.py of community.general, not recorded.
action: community.general.ssh_config
cases:
  one of an account's two entries was removed:
    verdict: drift
    runs:
      - - changed: false
          invocation: &task { module_args: { user: deploy, host: git, hostname: git.example.org, state: present } }
        - changed: true
          invocation: &task2
            module_args: { user: deploy, host: backup, hostname: backup.example.org, state: present }
      - - { changed: true, invocation: *task }
        - { changed: false, invocation: *task2 }
