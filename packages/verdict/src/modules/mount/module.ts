import { type Description, posix } from "../module.ts";
import { nameAmong, namedTarget, pathIn } from "../target.ts";
import { stringOf } from "../values.ts";

export default [
  {
    names: posix("mount"),
    comparesFirst: true,
    // What is mounted at a folder is another thing than the folder.
    target: ({ data, args }) => namedTarget("mount", pathIn(args ?? data) ?? nameAmong(args ?? data)),
    keptIn: ({ args }) => `file:${stringOf(args?.fstab) ?? "/etc/fstab"}`,
    actsEveryTime: ({ args }) => args?.state === "remounted",
  },
] satisfies Description[];
