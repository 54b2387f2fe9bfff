source: Built from plugins/modules/gcp_compute_firewall.py of google.cloud, not recorded.
action: google.cloud.gcp_compute_firewall
cases:
  rules of one name in two projects:
    verdict: drift
    runs:
      - - changed: false
          name: allow-ssh
          direction: INGRESS
          invocation: &task
            module_args: { name: allow-ssh, project: shop, source_ranges: ["192.0.2.0/24"], state: present }
        - changed: true
          name: allow-ssh
          direction: INGRESS
          invocation: &task2
            module_args: { name: allow-ssh, project: blog, source_ranges: ["198.51.100.0/24"], state: present }
      - - { changed: true, name: allow-ssh, direction: INGRESS, invocation: *task }
        - { changed: false, name: allow-ssh, direction: INGRESS, invocation: *task2 }
