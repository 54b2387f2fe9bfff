import { type Description, posix } from "../module.ts";
import { stringOf } from "../values.ts";

export default [
  {
    names: posix("sysctl"),
    comparesFirst: true,
    keptIn: ({ args }) => `file:${stringOf(args?.sysctl_file) ?? "/etc/sysctl.conf"}`,
  },
] satisfies Description[];
