source: Built from ansible/modules/apt.py of ansible-core 2.20, not recorded.
action: ansible.builtin.apt
cases:
  a package that was removed:
    verdict: drift
    runs:
      - changed: false
        cache_updated: false
        invocation: &task { module_args: { package: [nginx], state: present } }
      - changed: true
        cache_updated: false
        stdout: "The following NEW packages will be installed:\n  nginx\n"
        invocation: *task
  an index that is refreshed on every run:
    cause: cache-refresh
    runs:
      - &changed
        changed: true
        cache_updated: true
        invocation: { module_args: { update_cache: true, state: present } }
      - *changed
      - *changed
