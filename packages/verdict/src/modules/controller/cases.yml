source: Built from ansible/plugins/action/set_fact.py of ansible-core 2.20, not recorded.
action: ansible.builtin.set_fact
cases:
  a value that differs from run to run:
    verdict: []
    runs:
      - { changed: false, ansible_facts: { build: 41 } }
      - { changed: false, ansible_facts: { build: 42 } }
---
source: Built from ansible/plugins/action/group_by.py of ansible-core 2.20, not recorded.
action: ansible.builtin.group_by
cases:
  a group, from the first run:
    cause: always-changed
    runs:
      - { changed: true, add_group: tier_web }
---
source: Built from what ansible-core 2.21 prints for an include, which no longer names its file.
action: ansible.builtin.include_tasks
cases:
  an include that runs:
    verdict: []
    runs:
      - { changed: false }
---
source: Built from ansible/modules/setup.py of ansible-core 2.20, not recorded.
action: ansible.builtin.setup
cases:
  a file that is missing on another machine of the same name:
    verdict: intended
    runs:
      - - &first { changed: false, ansible_facts: { ansible_machine_id: aaaa, ansible_hostname: web1 } }
        - &written
          action: copy
          changed: true
          dest: /a
          checksum: 3f786850e387550fdab836ed7e6dc881de23001b
          invocation: { module_args: { dest: /a } }
          diff: [{ before: "", after: "a\n" }]
      - [{ changed: false, ansible_facts: { ansible_machine_id: bbbb, ansible_hostname: web1 } }, *written]
  one that is missing on the same machine, which has been renamed:
    verdict: drift
    runs:
      - [*first, *written]
      - [{ changed: false, ansible_facts: { ansible_machine_id: aaaa, ansible_hostname: www } }, *written]
  or has been given a new id:
    verdict: drift
    runs:
      - [
          {
            changed: false,
            ansible_facts:
              { ansible_machine_id: aaaa, ansible_hostname: web1, ansible_ssh_host_key_ed25519_public: AAAA },
          },
          *written,
        ]
      - [
          {
            changed: false,
            ansible_facts:
              { ansible_machine_id: bbbb, ansible_hostname: web1, ansible_ssh_host_key_ed25519_public: AAAA },
          },
          *written,
        ]
  a new container from the same image:
    verdict: intended
    runs:
      - [
          {
            changed: false,
            ansible_facts:
              &container {
                ansible_machine_id: aaaa,
                ansible_hostname: 3f2a,
                ansible_virtualization_role: guest,
                ansible_virtualization_type: docker,
              },
          },
          *written,
        ]
      - [{ changed: false, ansible_facts: { <<: *container, ansible_hostname: 91bc } }, *written]
