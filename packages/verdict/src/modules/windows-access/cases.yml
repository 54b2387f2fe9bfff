source: Built from plugins/modules/win_user.ps1 of ansible.windows, not recorded.
action: ansible.windows.win_user
cases:
  an account that was made an administrator:
    verdict: drift
    runs:
      - changed: false
        name: app
        state: present
        invocation: &task { module_args: { name: app, groups: [Users], groups_action: replace, state: present } }
      - changed: true
        name: app
        state: present
        diff: { before: { groups: [Administrators, Users] }, after: { groups: [Users] } }
        invocation: *task
  the password of a disabled account:
    cause: unsalted-hash
    runs:
      - &changed
        changed: true
        name: kiosk
        state: present
        account_disabled: true
        password_expired: false
        diff: { before: { password: REDACTED }, after: { password: CHANGED REDACTED } }
        invocation:
          module_args:
            name: kiosk
            password: VALUE_SPECIFIED_IN_NO_LOG_PARAMETER
            account_disabled: true
            update_password: always
            groups: [Users]
            groups_action: replace
            state: present
      - *changed
      - *changed
---
source: Built from plugins/modules/win_group_membership.ps1 of ansible.windows, not recorded.
action: ansible.windows.win_group_membership
cases:
  a member that was removed:
    verdict: drift
    runs:
      - { changed: false, name: Administrators, added: [], removed: [], members: ['WEB1\ops'] }
      - { changed: true, name: Administrators, added: ['WEB1\ops'], removed: [], members: ['WEB1\ops'] }
---
source: Built from plugins/modules/win_acl.ps1 of ansible.windows, not recorded.
action: ansible.windows.win_acl
cases:
  a right that was taken away:
    verdict: drift
    runs:
      - { changed: false }
      - { changed: true }
