import { builtin, type Description } from "../module.ts";
import { named } from "../naming.ts";

export default [
  { names: builtin("dpkg_selections"), comparesFirst: true },
  {
    names: builtin("debconf"),
    comparesFirst: true,
    target: named({ by: ["question", "name"] }),
    // Older releases cannot read a password back, and take it for different.
    routine: ({ args }) => (args?.vtype === "password" ? "set-password" : null),
    advice: {
      "unsalted-hash": {
        fix: "`debconf` cannot read this answer back. The package needs it only to be installed, so run the task only while the package is missing, which `package_facts` can tell.",
        keywords: { when: "'THE_PACKAGE' not in ansible_facts.packages" },
      },
    },
  },
] satisfies Description[];
