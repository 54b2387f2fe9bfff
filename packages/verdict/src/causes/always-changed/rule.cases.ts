import { type CauseCases, module, times } from "../../testing/story.ts";

const hidden = (changed: boolean) => ({ action: "acme.tools.login", changed, censored: "hidden by no_log" });

export default {
  fires: {
    "no_log, on the third apply": times(3, () => hidden(true)),
    "an unknown module that shows nothing": times(3, () => module("widget", { name: "w" }, true)),
  },
  mustNot: {
    "on the second apply": ["undecided", times(2, () => hidden(true))],
    "in checks alone": ["undecided", times(5, () => ({ mode: "check" as const, tasks: [hidden(true)] }))],
    "once it has been ok": ["undecided", [hidden(false), ...times(5, () => hidden(true))]],
    "a sysctl that something sets back": [
      "drift",
      times(5, () => module("sysctl", { name: "net.ipv4.ip_forward", value: "1" }, true)),
    ],
  },
} satisfies CauseCases;
