source: Built from ansible/plugins/action/set_fact.py of ansible-core 2.20, not recorded.
action: ansible.builtin.set_fact
cases:
  a value that differs from run to run:
    verdict: []
    runs:
      - { changed: false, ansible_facts: { build: 41 } }
      - { changed: false, ansible_facts: { build: 42 } }
