source: Built from ansible/modules/dnf.py of ansible-core 2.20, not recorded.
action: ansible.builtin.dnf
cases:
  a package that was removed:
    verdict: drift
    runs:
      - changed: false
        msg: Nothing to do
        rc: 0
        results: []
        invocation: &task { module_args: { name: [nginx], state: present } }
      - { changed: true, msg: "", rc: 0, results: ["Installed: nginx-1:1.20.1-14.el9.x86_64"], invocation: *task }
---
source: Built from plugins/modules/pacman.py of community.general, not recorded.
action: community.general.pacman
cases:
  an index that is refreshed on every run:
    cause: cache-refresh
    runs:
      - &changed
        changed: true
        msg: Updated package db
        cache_updated: true
        invocation: { module_args: { update_cache: true, state: present } }
      - *changed
      - *changed
---
source: Built from plugins/modules/npm.py of community.general, not recorded.
action: community.general.npm
cases:
  a package that was removed:
    verdict: drift
    runs:
      - { changed: false, invocation: &task { module_args: { name: pm2, state: present, global: true } } }
      - { changed: true, invocation: *task }
---
source: Built from plugins/modules/win_updates.ps1 of ansible.windows, not recorded.
action: ansible.windows.win_updates
cases:
  an update that came out:
    verdict: intended
    runs:
      - changed: false
        found_update_count: 0
        installed_update_count: 0
        invocation: &task { module_args: { category_names: [SecurityUpdates], state: installed } }
      - { changed: true, found_update_count: 1, installed_update_count: 1, invocation: *task }
