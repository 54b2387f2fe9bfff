import { type Description, inCollection } from "../module.ts";

export default [
  {
    names: [
      ...inCollection("kubernetes.core", "k8s helm"),
      ...inCollection("community.kubernetes", "k8s helm"),
      "community.okd.k8s",
    ],
    readsElsewhere: true,
  },
] satisfies Description[];
