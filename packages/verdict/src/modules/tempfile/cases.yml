source: Built from ansible/modules/tempfile.py of ansible-core 2.20, not recorded.
action: ansible.builtin.tempfile
cases:
  a new folder, from the first run:
    cause: always-changed
    runs:
      - {
          changed: true,
          path: /tmp/ansible.mbw24dx8,
          state: directory,
          invocation: { module_args: { prefix: ansible., state: directory } },
        }
