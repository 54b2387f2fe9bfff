source: Built from plugins/modules/selinux.py of ansible.posix, not recorded.
action: ansible.posix.selinux
cases:
  enforcement that was switched off:
    verdict: drift
    runs:
      - changed: false
        configfile: /etc/selinux/config
        policy: targeted
        state: enforcing
        reboot_required: false
        msg: ""
        invocation: &task { module_args: { policy: targeted, state: enforcing, configfile: /etc/selinux/config } }
      - changed: true
        configfile: /etc/selinux/config
        policy: targeted
        state: enforcing
        reboot_required: false
        msg: "SELinux state changed from 'permissive' to 'enforcing'"
        invocation: *task
---
source: Built from plugins/modules/seboolean.py of ansible.posix, not recorded.
action: ansible.posix.seboolean
cases:
  a boolean that was flipped:
    verdict: drift
    runs:
      - changed: false
        name: httpd_can_network_connect
        persistent: true
        state: true
        invocation: &task { module_args: { name: httpd_can_network_connect, state: true, persistent: true } }
      - { changed: true, name: httpd_can_network_connect, persistent: true, state: true, invocation: *task }
---
source: Built from plugins/modules/selinux_permissive.py of community.general, not recorded.
action: community.general.selinux_permissive
cases:
  a domain that was made permissive:
    verdict: drift
    runs:
      - changed: false
        domain: httpd_t
        permissive: false
        store: ""
        invocation: &task { module_args: { domain: httpd_t, permissive: false, store: "" } }
      - { changed: true, domain: httpd_t, permissive: false, store: "", invocation: *task }
---
source: Built from plugins/modules/sefcontext.py of community.general, not recorded.
action: community.general.sefcontext
cases:
  one pattern, for files and for folders:
    verdict: drift
    runs:
      - - &changed
          changed: true
          target: "/srv/www(/.*)?"
          ftype: f
          setype: httpd_sys_content_t
          state: present
          invocation:
            module_args: { target: "/srv/www(/.*)?", ftype: f, setype: httpd_sys_content_t, state: present }
        - changed: true
          target: "/srv/www(/.*)?"
          ftype: d
          setype: httpd_sys_rw_content_t
          state: present
          invocation: &task
            module_args: { target: "/srv/www(/.*)?", ftype: d, setype: httpd_sys_rw_content_t, state: present }
      - - *changed
        - changed: false
          target: "/srv/www(/.*)?"
          ftype: d
          setype: httpd_sys_rw_content_t
          state: present
          invocation: *task
---
source: Built from plugins/modules/seport.py of community.general, not recorded.
action: community.general.seport
cases:
  one port over two protocols:
    verdict: drift
    runs:
      - - &changed
          changed: true
          ports: ["8514"]
          proto: tcp
          setype: http_port_t
          state: present
          invocation: { module_args: { ports: ["8514"], proto: tcp, setype: http_port_t, state: present } }
        - changed: true
          ports: ["8514"]
          proto: udp
          setype: syslogd_port_t
          state: present
          invocation: &task { module_args: { ports: ["8514"], proto: udp, setype: syslogd_port_t, state: present } }
      - - *changed
        - { changed: false, ports: ["8514"], proto: udp, setype: syslogd_port_t, state: present, invocation: *task }
