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
---
source: Built from plugins/module_utils/k8s/runner.py of kubernetes.core, not recorded.
action: kubernetes.core.k8s
cases:
  a diff of nothing but the status:
    cause: always-changed
    runs:
      - {
          changed: false,
          invocation:
            &web { module_args: { definition: { kind: Deployment, metadata: { name: web }, spec: { replicas: 3 } } } },
        }
      - {
          changed: true,
          diff: { before: { status: { readyReplicas: 2 } }, after: { status: { readyReplicas: 3 } } },
          invocation: *web,
        }
  an object that was scaled, though the commit has moved:
    verdict: drift
    commits: [a, b]
    runs:
      - { changed: false, invocation: *web }
      - {
          changed: true,
          diff:
            {
              before: { spec: { replicas: 1 }, status: { replicas: 1 } },
              after: { spec: { replicas: 3 }, status: { replicas: 3 } },
            },
          invocation: *web,
        }
---
source: Built from plugins/modules/helm.py of kubernetes.core, not recorded.
action: kubernetes.core.helm
cases:
  a release that someone upgraded:
    verdict: drift
    runs:
      - {
          changed: false,
          invocation: &shop { module_args: { name: shop, chart_ref: charts/shop, chart_version: 1.2.0 } },
        }
      - { changed: true, invocation: *shop }
