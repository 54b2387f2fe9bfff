import { type Description, general } from "../module.ts";
import { named } from "../naming.ts";

export default [
  {
    names: general("git_config"),
    comparesFirst: true,
    target: named({
      by: ["name"],
      // Each account has its own global settings, and the result does not say whose these are.
      apart: ({ add_mode, scope }) => [
        "scope",
        "repo",
        "file",
        ...(add_mode === "add" || scope === "global" ? ["value"] : []),
      ],
    }),
  },
  { names: general("ssh_config"), target: named({ by: ["host"], apart: ["user", "ssh_config_file"] }) },
] satisfies Description[];
