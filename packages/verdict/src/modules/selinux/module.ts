import { type Description, general, posix } from "../module.ts";
import { named, theOnly } from "../naming.ts";
import { stringOf } from "../values.ts";

export default [
  {
    names: posix("selinux"),
    comparesFirst: true,
    target: theOnly("SELinux mode"),
    keptIn: ({ data }) => `file:${stringOf(data.configfile) ?? "/etc/selinux/config"}`,
  },
  { names: posix("seboolean"), comparesFirst: true },
  {
    names: general("selinux_permissive"),
    comparesFirst: true,
    target: named({ by: ["domain"], apart: ["store"], echo: "domain" }),
  },
  // Its `path` is a pattern in the policy, and no file is touched.
  { names: general("sefcontext"), comparesFirst: true, target: named({ by: ["target"], apart: ["ftype"] }) },
  { names: general("seport"), comparesFirst: true, target: named({ by: ["ports"], apart: ["proto"] }) },
] satisfies Description[];
