source: Built from ansible/modules/get_url.py of ansible-core 2.20, not recorded.
action: ansible.builtin.get_url
cases:
  a download that was replaced:
    verdict: drift
    runs:
      - &ok
        changed: false
        url: "https://example.org/tool"
        dest: /usr/local/bin/tool
        checksum_src: "1937c4c28f7261868974e9266a649152939f64b0"
        checksum_dest: "1937c4c28f7261868974e9266a649152939f64b0"
        md5sum: null
        invocation: &task { module_args: { url: "https://example.org/tool", dest: /usr/local/bin/tool, force: true } }
      - changed: true
        url: "https://example.org/tool"
        dest: /usr/local/bin/tool
        checksum_src: "1937c4c28f7261868974e9266a649152939f64b0"
        checksum_dest: d0941e68da8f38151ff86a61fc59f7c5cf9fcaa2
        md5sum: null
        invocation: *task
  a download that a check does not make:
    cause: check-mode-artifact
    modes: [apply, check]
    runs:
      - *ok
      - changed: true
        url: "https://example.org/tool"
        dest: /usr/local/bin/tool
        checksum_src: da39a3ee5e6b4b0d3255bfef95601890afd80709
        checksum_dest: "1937c4c28f7261868974e9266a649152939f64b0"
        invocation: *task
---
source: Built from plugins/modules/win_get_url.ps1 of ansible.windows, not recorded.
action: ansible.windows.win_get_url
cases:
  a download that was deleted:
    verdict: drift
    runs:
      - changed: false
        url: "https://example.org/agent.msi"
        dest: 'C:\Setup\agent.msi'
        status_code: 304
        invocation: &task { module_args: { url: "https://example.org/agent.msi", dest: 'C:\Setup\agent.msi' } }
      - changed: true
        url: "https://example.org/agent.msi"
        dest: 'C:\Setup\agent.msi'
        status_code: 200
        checksum_src: "1937c4c28f7261868974e9266a649152939f64b0"
        checksum_dest: "1937c4c28f7261868974e9266a649152939f64b0"
        invocation: *task
