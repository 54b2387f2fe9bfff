source: Built from ansible/plugins/action/template.py of ansible-core 2.20, not recorded.
action: ansible.builtin.template
cases:
  a line that was edited:
    verdict: drift
    runs:
      - changed: false
        dest: /etc/app.conf
        checksum: "3170492dadd7b69e063f1a7be7a156a70921aec7"
        mode: "0644"
        uid: 0
        gid: 0
        state: file
        path: /etc/app.conf
        invocation: &task { module_args: { dest: /etc/app.conf, mode: "0644" } }
      - changed: true
        dest: /etc/app.conf
        checksum: "3170492dadd7b69e063f1a7be7a156a70921aec7"
        mode: "0644"
        uid: 0
        gid: 0
        state: file
        md5sum: null
        diff: [{ before: "port 81\n", after: "port 80\n", before_header: /etc/app.conf }]
        invocation: *task
  a time stamp:
    cause: volatile-content
    runs:
      - changed: true
        dest: /etc/app.conf
        checksum: f1ddc27f6d0276d883da2c58c784e3f7c6135505
        mode: "0644"
        uid: 0
        gid: 0
        state: file
        md5sum: null
        diff:
          - before: "# Written 2026-01-01 02:00:00\nport 80\n"
            after: "# Written 2026-01-02 02:00:00\nport 80\n"
            before_header: /etc/app.conf
        invocation: *task
      - changed: true
        dest: /etc/app.conf
        checksum: a3c866be885caa8a8139ba624c21b9539c87d7a4
        mode: "0644"
        uid: 0
        gid: 0
        state: file
        md5sum: null
        diff:
          - before: "# Written 2026-01-02 02:00:00\nport 80\n"
            after: "# Written 2026-01-03 02:00:00\nport 80\n"
            before_header: /etc/app.conf
        invocation: *task
      - changed: true
        dest: /etc/app.conf
        checksum: "9cbea92c2aca66192710bfa950b7c2048154ef24"
        mode: "0644"
        uid: 0
        gid: 0
        state: file
        md5sum: null
        diff:
          - before: "# Written 2026-01-03 02:00:00\nport 80\n"
            after: "# Written 2026-01-04 02:00:00\nport 80\n"
            before_header: /etc/app.conf
        invocation: *task
---
source: Built from ansible/plugins/action/copy.py of ansible-core 2.20, not recorded.
action: ansible.builtin.copy
cases:
  a line that was edited:
    verdict: drift
    runs:
      - changed: false
        dest: /etc/app.conf
        checksum: "3170492dadd7b69e063f1a7be7a156a70921aec7"
        mode: "0644"
        uid: 0
        gid: 0
        state: file
        path: /etc/app.conf
        invocation: &task { module_args: { dest: /etc/app.conf, mode: "0644" } }
      - changed: true
        dest: /etc/app.conf
        checksum: "3170492dadd7b69e063f1a7be7a156a70921aec7"
        mode: "0644"
        uid: 0
        gid: 0
        state: file
        md5sum: null
        diff: [{ before: "port 81\n", after: "port 80\n", before_header: /etc/app.conf }]
        invocation: *task
  a time stamp:
    cause: volatile-content
    runs:
      - changed: true
        dest: /etc/app.conf
        checksum: f1ddc27f6d0276d883da2c58c784e3f7c6135505
        mode: "0644"
        uid: 0
        gid: 0
        state: file
        md5sum: null
        diff:
          - before: "# Written 2026-01-01 02:00:00\nport 80\n"
            after: "# Written 2026-01-02 02:00:00\nport 80\n"
            before_header: /etc/app.conf
        invocation: *task
      - changed: true
        dest: /etc/app.conf
        checksum: a3c866be885caa8a8139ba624c21b9539c87d7a4
        mode: "0644"
        uid: 0
        gid: 0
        state: file
        md5sum: null
        diff:
          - before: "# Written 2026-01-02 02:00:00\nport 80\n"
            after: "# Written 2026-01-03 02:00:00\nport 80\n"
            before_header: /etc/app.conf
        invocation: *task
      - changed: true
        dest: /etc/app.conf
        checksum: "9cbea92c2aca66192710bfa950b7c2048154ef24"
        mode: "0644"
        uid: 0
        gid: 0
        state: file
        md5sum: null
        diff:
          - before: "# Written 2026-01-03 02:00:00\nport 80\n"
            after: "# Written 2026-01-04 02:00:00\nport 80\n"
            before_header: /etc/app.conf
        invocation: *task
---
source: Built from plugins/action/win_copy.py of ansible.windows, not recorded.
action: ansible.windows.win_copy
cases:
  a file that was edited:
    verdict: drift
    runs:
      - changed: false
        dest: 'C:\App\app.ini'
        checksum: "3170492dadd7b69e063f1a7be7a156a70921aec7"
        operation: file_copy
        size: 8
      - changed: true
        dest: 'C:\App\app.ini'
        checksum: "3170492dadd7b69e063f1a7be7a156a70921aec7"
        operation: file_copy
        size: 8
---
source: Built from ansible/modules/assemble.py of ansible-core 2.20, not recorded.
action: ansible.builtin.assemble
cases:
  a fragment that someone edited:
    verdict: drift
    runs:
      - &whole {
          changed: false,
          dest: /etc/all.conf,
          checksum: "1111111111111111111111111111111111111111",
          md5sum: null,
          invocation: { module_args: { src: /etc/parts, dest: /etc/all.conf, remote_src: true } },
        }
      - &rebuilt { <<: *whole, changed: true, checksum: "2222222222222222222222222222222222222222" }
  a fragment that a task brought:
    verdict: [intended, intended]
    commits: [a, b]
    runs:
      - [
          { action: copy, changed: false, dest: /etc/parts/a, checksum: "3333333333333333333333333333333333333333" },
          *whole,
        ]
      - [
          {
            action: copy,
            changed: true,
            dest: /etc/parts/a,
            checksum: "4444444444444444444444444444444444444444",
            md5sum: null,
          },
          *rebuilt,
        ]
