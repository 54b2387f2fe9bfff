source: Built from ansible/modules/async_status.py of ansible-core 2.20, not recorded.
action: ansible.builtin.async_status
cases:
  a guarded job that had work to do again:
    verdict: drift
    runs:
      - changed: false
        ansible_job_id: j101.176
        results_file: /root/.ansible_async/j101.176
        finished: true
        cmd: [/opt/app/reindex]
        rc: 0
        msg: "Did not run command since '/opt/app/index' exists"
        start: null
        invocation: &task { module_args: { _raw_params: /opt/app/reindex, creates: /opt/app/index } }
      - changed: true
        ansible_job_id: j102.176
        results_file: /root/.ansible_async/j102.176
        finished: true
        cmd: [/opt/app/reindex]
        rc: 0
        start: "2026-01-01 02:00:00.000000"
        invocation: *task
  a job without a guard:
    cause: unguarded-command
    runs:
      - changed: true
        ansible_job_id: j103.176
        results_file: /root/.ansible_async/j103.176
        finished: true
        cmd: [/opt/app/reindex]
        rc: 0
        start: "2026-01-01 02:00:00.000000"
        invocation: &task2 { module_args: { _raw_params: /opt/app/reindex } }
      - changed: true
        ansible_job_id: j104.176
        results_file: /root/.ansible_async/j104.176
        finished: true
        cmd: [/opt/app/reindex]
        rc: 0
        start: "2026-01-01 02:00:00.000000"
        invocation: *task2
