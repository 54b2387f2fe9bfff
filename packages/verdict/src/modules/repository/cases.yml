source: Built from ansible/modules/apt_repository.py of ansible-core 2.20, not recorded.
action: ansible.builtin.apt_repository
cases:
  a source that was deleted:
    verdict: drift
    runs:
      - changed: false
        repo: "deb https://apt.example.org stable main"
        state: present
        invocation: &task
          module_args: { repo: "deb https://apt.example.org stable main", filename: vendor, state: present }
      - { changed: true, repo: "deb https://apt.example.org stable main", state: present, invocation: *task }
---
source: Built from ansible/modules/deb822_repository.py of ansible-core 2.20, not recorded.
action: ansible.builtin.deb822_repository
cases:
  a file that was edited:
    verdict: drift
    runs:
      - changed: false
        dest: /etc/apt/sources.list.d/vendor.sources
        key_filename: null
        state: file
        mode: "0644"
        invocation: &task
          module_args: { name: vendor, uris: ["https://apt.example.org"], suites: [stable], state: present }
      - changed: true
        dest: /etc/apt/sources.list.d/vendor.sources
        key_filename: null
        state: file
        mode: "0644"
        invocation: *task
---
source: Built from ansible/modules/yum_repository.py of ansible-core 2.20, not recorded.
action: ansible.builtin.yum_repository
cases:
  one of two repositories in a file was edited:
    verdict: drift
    runs:
      - - &changed
          changed: true
          repo: base
          state: present
          invocation:
            module_args:
              name: base
              file: vendor
              reposdir: /etc/yum.repos.d
              description: Vendor
              baseurl: ["https://rpm.example.org/base"]
              state: present
        - changed: true
          repo: extras
          state: present
          invocation: &task
            module_args:
              name: extras
              file: vendor
              reposdir: /etc/yum.repos.d
              description: Vendor
              baseurl: ["https://rpm.example.org/extras"]
              state: present
      - - *changed
        - { changed: false, repo: extras, state: present, invocation: *task }
---
source: Built from plugins/modules/zypper_repository.py of community.general, not recorded.
action: community.general.zypper_repository
cases:
  a repository that was disabled:
    verdict: drift
    runs:
      - changed: false
        repodata: { alias: vendor, enabled: "1" }
        state: present
        invocation: &task
          module_args: { name: vendor, repo: "https://rpm.example.org/base", enabled: true, state: present }
      - { changed: true, repodata: { alias: vendor, enabled: "1" }, state: present, invocation: *task }
---
source: Built from plugins/modules/rhsm_repository.py of community.general, not recorded.
action: community.general.rhsm_repository
cases:
  a repository that was disabled:
    verdict: drift
    runs:
      - changed: false
        results: []
        invocation: &task { module_args: { name: [rhel-9-for-x86_64-appstream-rpms], state: enabled } }
      - { changed: true, results: [], invocation: *task }
---
source: Built from ansible/modules/apt_key.py of ansible-core 2.20, not recorded.
action: ansible.builtin.apt_key
cases:
  a key that was deleted:
    verdict: drift
    runs:
      - &ok
        changed: false
        id: "1E1A8A5577DEDC75"
        fp: "1E1A8A5577DEDC75"
        key_id: "1E1A8A5577DEDC75"
        short_id: "77DEDC75"
        before: ["1E1A8A5577DEDC75"]
        invocation: &task { module_args: { url: "https://apt.example.org/key.asc", state: present } }
      - changed: true
        id: "1E1A8A5577DEDC75"
        fp: "1E1A8A5577DEDC75"
        key_id: "1E1A8A5577DEDC75"
        short_id: "77DEDC75"
        before: []
        after: ["1E1A8A5577DEDC75"]
        invocation: *task
  a new key at the same address:
    verdict: intended
    runs:
      - *ok
      - changed: true
        id: "6ED0E7B82643E131"
        fp: "6ED0E7B82643E131"
        key_id: "6ED0E7B82643E131"
        short_id: "2643E131"
        before: ["1E1A8A5577DEDC75"]
        after: ["1E1A8A5577DEDC75", "6ED0E7B82643E131"]
        invocation: *task
