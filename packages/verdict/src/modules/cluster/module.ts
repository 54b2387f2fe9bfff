import { type Description, inCollection } from "../module.ts";
import { named } from "../naming.ts";
import { isOn, textOf } from "../values.ts";

const kubernetes = (names: string) => [
  ...inCollection("kubernetes.core", names),
  ...inCollection("community.kubernetes", names),
];

export default [
  {
    names: kubernetes("helm_repository"),
    comparesFirst: true,
    target: named({ by: ["repo_name"], echo: "repo_name" }),
    actsEveryTime: ({ args }) => isOn(args?.force_update),
  },
  {
    names: kubernetes("k8s_scale"),
    comparesFirst: true,
    target: named({ by: ["name", "label_selectors"], apart: ["kind", "namespace", "context", "host"] }),
  },
  {
    names: ["kubernetes_sigs.kubespray.kube"],
    target: named({ by: ["filename", "name", "label"], apart: ["resource", "namespace", "server"] }),
    readsElsewhere: true,
    // Its `latest` and `reloaded` both mean `kubectl apply`.
    followsUpstream: () => false,
    routine: () => null,
    // It never reports changed, and passes on what kubectl printed.
    saysItWrote: ({ data }) => /\S (created|configured|deleted)\b/.test(textOf(data.msg)),
  },
] satisfies Description[];
