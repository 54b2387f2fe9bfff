source: Built from plugins/module_utils/k8s/runner.py of kubernetes.core, not recorded.
action: kubernetes.core.k8s
cases:
  a deployment that was scaled by hand:
    verdict: drift
    runs:
      - {
          changed: false,
          method: update,
          invocation:
            &three {
              module_args:
                {
                  state: present,
                  resource_definition: { kind: Deployment, metadata: { name: web }, spec: { replicas: 3 } },
                },
            },
        }
      - {
          changed: true,
          method: update,
          diff:
            {
              before: { metadata: { generation: 8, resourceVersion: "90" }, spec: { replicas: 1 } },
              after: { metadata: { generation: 9, resourceVersion: "97" }, spec: { replicas: 3 } },
            },
          invocation: *three,
        }
  a rollout, though the cluster has moved its own counters:
    verdict: intended
    commits: [a, b]
    runs:
      - {
          changed: true,
          method: update,
          diff:
            {
              before: { metadata: { generation: 8, resourceVersion: "90" }, spec: { replicas: 1 } },
              after: { metadata: { generation: 9, resourceVersion: "97" }, spec: { replicas: 3 } },
            },
          invocation: *three,
        }
      - changed: true
        method: update
        diff:
          {
            before: { metadata: { generation: 9, resourceVersion: "130" }, spec: { replicas: 3 } },
            after: { metadata: { generation: 10, resourceVersion: "131" }, spec: { replicas: 5 } },
          }
        invocation:
          {
            module_args:
              {
                state: present,
                resource_definition: { kind: Deployment, metadata: { name: web }, spec: { replicas: 5 } },
              },
          }
  a manifest file that may have been edited:
    verdict: undecided
    commits: [a, b]
    runs:
      - {
          changed: false,
          method: update,
          invocation: &file { module_args: { state: present, src: /srv/manifests/web.yml } },
        }
      - { changed: true, method: update, invocation: *file }
