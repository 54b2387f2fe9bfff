source: Built from ansible/modules/iptables.py of ansible-core 2.20, not recorded.
action: ansible.builtin.iptables
cases:
  a rule that was deleted, beside one that must be absent:
    verdict: drift
    runs:
      - - &changed
          changed: true
          ip_version: ipv4
          table: filter
          chain: INPUT
          flush: false
          rule: "-p tcp -j ACCEPT --destination-port 22"
          state: present
          chain_management: false
          invocation:
            module_args:
              table: filter
              chain: INPUT
              protocol: tcp
              destination_port: "22"
              jump: ACCEPT
              state: present
        - changed: true
          ip_version: ipv4
          table: filter
          chain: INPUT
          flush: false
          rule: "-p tcp -j ACCEPT --destination-port 23"
          state: absent
          chain_management: false
          invocation: &task
            module_args:
              table: filter
              chain: INPUT
              protocol: tcp
              destination_port: "23"
              jump: ACCEPT
              state: absent
      - - *changed
        - changed: false
          ip_version: ipv4
          table: filter
          chain: INPUT
          flush: false
          rule: "-p tcp -j ACCEPT --destination-port 23"
          state: absent
          chain_management: false
          invocation: *task
  the same without arguments:
    verdict: drift
    runs:
      - - changed: false
          ip_version: ipv4
          table: filter
          chain: INPUT
          flush: false
          rule: "-p tcp -j ACCEPT --destination-port 22"
          state: present
          chain_management: false
        - changed: true
          ip_version: ipv4
          table: filter
          chain: INPUT
          flush: false
          rule: "-p tcp -j ACCEPT --destination-port 23"
          state: absent
          chain_management: false
      - - changed: true
          ip_version: ipv4
          table: filter
          chain: INPUT
          flush: false
          rule: "-p tcp -j ACCEPT --destination-port 22"
          state: present
          chain_management: false
        - changed: false
          ip_version: ipv4
          table: filter
          chain: INPUT
          flush: false
          rule: "-p tcp -j ACCEPT --destination-port 23"
          state: absent
          chain_management: false
  a policy that was opened:
    verdict: drift
    runs:
      - changed: false
        ip_version: ipv4
        table: filter
        chain: INPUT
        flush: false
        rule: ""
        state: present
        chain_management: false
        invocation: &task2 { module_args: { table: filter, chain: INPUT, policy: DROP, state: present } }
      - changed: true
        ip_version: ipv4
        table: filter
        chain: INPUT
        flush: false
        rule: ""
        state: present
        chain_management: false
        invocation: *task2
  a chain that is flushed and filled on every run:
    cause: [always-changed, conflicting-tasks]
    runs:
      - - &changed2
          changed: true
          ip_version: ipv4
          table: filter
          chain: INPUT
          flush: true
          rule: ""
          state: present
          chain_management: false
          invocation: { module_args: { table: filter, chain: INPUT, flush: true, state: present } }
        - *changed
      - - *changed2
        - *changed
      - - *changed2
        - *changed
