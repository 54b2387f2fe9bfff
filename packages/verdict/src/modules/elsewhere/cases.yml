source: Built from plugins/modules/patch.py of ansible.posix, not recorded.
action: ansible.posix.patch
cases:
  a patch that was taken out:
    verdict: drift
    runs:
      - changed: false
        invocation: &task { module_args: { src: fix.patch, dest: /opt/app/main.py, state: present } }
      - { changed: true, invocation: *task }
---
source: Built from plugins/modules/make.py of community.general, not recorded.
action: community.general.make
cases:
  a target that is no file:
    cause: always-changed
    runs:
      - &changed
        changed: true
        chdir: /opt/app
        target: install
        command: /usr/bin/make install
        invocation: { module_args: { chdir: /opt/app, target: install } }
      - *changed
      - *changed
---
source: Built from ansible/modules/uri.py of ansible-core 2.20, not recorded.
action: ansible.builtin.uri
cases:
  an answer that differs, where changed_when reads it:
    verdict: drift
    runs:
      - changed: false
        status: 200
        json: { ready: true }
        invocation: &task { module_args: { url: "http://localhost:8080/ready", method: GET } }
      - { changed: true, status: 200, json: { ready: false }, invocation: *task }
