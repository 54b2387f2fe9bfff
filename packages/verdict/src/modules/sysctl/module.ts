import { type Description, posix } from "../module.ts";
import { stringOf, textOf } from "../values.ts";

export default [
  {
    names: posix("sysctl"),
    comparesFirst: true,
    // The kernel gives a list of values back with tabs between them.
    comparesExactly: ({ args }) => !/\s/.test(textOf(args?.value)),
    keptIn: ({ args }) => `file:${stringOf(args?.sysctl_file) ?? "/etc/sysctl.conf"}`,
  },
] satisfies Description[];
