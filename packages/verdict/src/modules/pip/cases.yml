source: Built from ansible/modules/pip.py of ansible-core 2.20, not recorded.
action: ansible.builtin.pip
cases:
  a package that was removed:
    verdict: drift
    runs:
      - changed: false
        cmd: [pip3, install, flask]
        stdout: "Requirement already satisfied: flask\n"
        invocation: &task { module_args: { name: [flask], state: present } }
      - changed: true
        cmd: [pip3, install, flask]
        stdout: "Successfully installed flask-3.0.3\n"
        invocation: *task
  a requirements file that a check does not read:
    cause: check-mode-artifact
    modes: [apply, check]
    runs:
      - changed: false
        cmd: [pip3, install, "-r", /srv/app/requirements.txt]
        invocation: &task2 { module_args: { requirements: /srv/app/requirements.txt, state: present } }
      - { changed: true, invocation: *task2 }
