source: Built from plugins/modules/helm_repository.py of kubernetes.core, not recorded.
action: kubernetes.core.helm_repository
cases:
  a repository that was removed:
    verdict: drift
    runs:
      - changed: false
        repo_name: stable
        repo_url: "https://charts.example.org"
        invocation: &task
          module_args: { repo_name: stable, repo_url: "https://charts.example.org", repo_state: present }
      - { changed: true, stdout: "\"stable\" has been added to your repositories\n", stderr: "", invocation: *task }
  a repository that is added again by force:
    cause: always-changed
    runs:
      - &changed
        changed: true
        stdout: "\"stable\" has been added to your repositories\n"
        stderr: ""
        invocation:
          module_args:
            repo_name: stable
            repo_url: "https://charts.example.org"
            repo_state: present
            force_update: true
      - *changed
      - *changed
---
source: Built from plugins/modules/k8s_scale.py of kubernetes.core, not recorded.
action: kubernetes.core.k8s_scale
cases:
  deployments of one name in two namespaces:
    verdict: drift
    runs:
      - - &changed
          changed: true
          invocation: { module_args: { kind: Deployment, name: api, namespace: shop, replicas: 3 } }
        - changed: true
          invocation: &task { module_args: { kind: Deployment, name: api, namespace: blog, replicas: 1 } }
      - - *changed
        - { changed: false, invocation: *task }
---
source: Built from plugins/modules/kube.py of kubespray, not recorded.
action: kubernetes_sigs.kubespray.kube
cases:
  an object that was edited, where changed_when reads the message:
    verdict: drift
    runs:
      - &ok
        changed: false
        msg: "success: deployment.apps/coredns unchanged"
        invocation: &task { module_args: { filename: [/etc/kubernetes/dns.yml], state: latest } }
      - { changed: true, msg: "success: deployment.apps/coredns configured", invocation: *task }
  a write that it reports as ok:
    verdict: silenced
    runs:
      - *ok
      - { changed: false, msg: "success: deployment.apps/coredns configured", invocation: *task }
