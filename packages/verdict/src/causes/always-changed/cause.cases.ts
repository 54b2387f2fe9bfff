import { type CauseCases, module, times } from "../../testing/story.ts";

const hidden = (changed: boolean) => ({ action: "acme.tools.login", changed, censored: "hidden by no_log" });

const bareEdit = (changed: boolean) => ({ action: "lineinfile", changed, msg: changed ? "line replaced" : "" });

export default {
  fires: {
    "a line edit with neither arguments nor diff": times(3, () => bareEdit(true)),
    "no_log, on the third apply": times(3, () => hidden(true)),
    "an unknown module that shows nothing": times(3, () => module("widget", { name: "w" }, true)),
  },
  mustNot: {
    "on the second apply": ["undecided", times(2, () => hidden(true))],
    "in checks alone": ["undecided", times(5, () => ({ mode: "check" as const, tasks: [hidden(true)] }))],
    "once it has been ok": ["undecided", [hidden(false), ...times(5, () => hidden(true))]],
    "a bare line edit that has been ok": ["drift", [bareEdit(false), ...times(4, () => bareEdit(true))]],
    "a bare sysctl": ["undecided", times(5, () => ({ action: "sysctl", changed: true }))],
    "a sysctl that something sets back": [
      "drift",
      times(5, () => module("sysctl", { name: "net.ipv4.ip_forward", value: "1" }, true)),
    ],
  },
} satisfies CauseCases;
