import { type CauseCases, copy, edit, module, times } from "../../testing/story.ts";

const [info, debug] = ["mode=a\nlevel=info\n", "mode=a\nlevel=debug\n"];
const patch = edit("lineinfile", { path: "/c", regexp: "^level=", line: "level=debug" }, info, debug);
const quarrel = [{ tasks: [copy("/c", "", info), patch] }, { tasks: [copy("/c", debug, info), patch] }];
const state = (action: string, value: string) => module(action, { name: "ntp", state: value }, true);
const set = (key: string, before: string, after: string) =>
  edit("lineinfile", { path: "/c", regexp: `^${key}`, line: `${key}=1` }, before, after);
const both = "a=1\nb=1\n";

export default {
  fires: {
    "a copy and a line edit": quarrel,
    "a package installed and removed": times(2, () => ({
      tasks: [state("apt", "present"), state("package", "absent")],
    })),
    "a service started and stopped": times(2, () => ({
      tasks: [state("service", "started"), state("systemd", "stopped")],
    })),
    "two playbooks": [copy("/c", "", info), { playbook: "other.yml", tasks: [patch] }, copy("/c", debug, info)],
  },
  mustNot: {
    "a hand edit to the contested file": [
      "drift",
      [...quarrel, { tasks: [copy("/c", `${debug}extra=1\n`, info), patch] }],
    ],
    "a service that a handler had restarted": [
      "drift",
      [
        { tasks: [state("service", "started"), state("service", "restarted")] },
        { tasks: [state("service", "started")] },
      ],
    ],
    "a line that a neighbour did not touch": [
      "drift",
      [
        { tasks: [set("a", "", "a=1\n"), set("b", "a=1\n", both)] },
        { tasks: [set("a", "a=0\nb=1\n", both), set("b", both, both)] },
      ],
    ],
  },
} satisfies CauseCases;
