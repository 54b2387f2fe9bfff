source: Built from plugins/modules/htpasswd.py of community.general, not recorded.
action: community.general.htpasswd
cases:
  an account that was removed, beside one that was added since:
    verdict: drift
    runs:
      - - &ok
          changed: false
          msg: ops already present
          invocation: &task
            module_args:
              path: /etc/nginx/htpasswd
              name: ops
              password: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER
              state: present
      - - *ok
        - changed: true
          msg: Add/update dev
          invocation: &task2
            module_args:
              path: /etc/nginx/htpasswd
              name: dev
              password: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER
              state: present
      - - { changed: true, msg: Add/update ops, invocation: *task }
        - { changed: false, msg: dev already present, invocation: *task2 }
---
source: Built from plugins/modules/pamd.py of community.general, not recorded.
action: community.general.pamd
cases:
  one of a rule's two arguments was removed:
    verdict: drift
    runs:
      - - &changed
          changed: true
          change_count: 1
          backupdest: ""
          invocation:
            module_args:
              name: common-password
              path: /etc/pam.d
              type: password
              control: requisite
              module_path: pam_pwquality.so
              module_arguments: ["minlen=14"]
              state: args_present
        - changed: true
          change_count: 1
          backupdest: ""
          invocation: &task
            module_args:
              name: common-password
              path: /etc/pam.d
              type: password
              control: requisite
              module_path: pam_pwquality.so
              module_arguments: ["retry=3"]
              state: args_present
      - - *changed
        - { changed: false, change_count: 0, backupdest: "", invocation: *task }
