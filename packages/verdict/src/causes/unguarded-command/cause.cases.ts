import { type CauseCases, command, module, skipped, times } from "../../testing/story.ts";

const guarded = (changed: boolean) => command("appctl set rate 5", changed, { stdout: changed ? "updated" : "same" });
const version = (changed: boolean) => command("appctl --version", changed, { stdout: "4.2" });
const probe = module("stat", { path: "/srv/queue" }, false);

export default {
  fires: {
    "a command on its second run": times(2, () => command("make install")),
    "a script, which returns no arguments": times(2, () => ({ action: "script", changed: true, rc: 0 })),
    "a command that holds the time": times(4, (day) => command(`logger deployed at 2026-01-0${day + 1}T02:00:00`)),
    "a command whose creates was deleted": [
      command("init", false, { start: null }, { creates: "/x" }),
      ...times(2, () => ({ commit: "c2", tasks: [command("init")] })),
    ],
    "a command whose changed_when was deleted": [version(false), { commit: "c2", tasks: [version(true)] }],
  },
  mustNot: {
    "one that has been ok": ["drift", [guarded(true), guarded(false), guarded(true)]],
    "one that is ok on a peer": [
      "drift",
      [
        { tasks: [{ on: { a: guarded(true), b: guarded(true) } }] },
        { tasks: [{ on: { a: guarded(true), b: guarded(false) } }] },
      ],
    ],
    "one with creates": ["undecided", times(2, () => command("init", true, {}, { creates: "/srv/x" }))],
    "one whose text was edited": [
      "intended",
      [command("deploy 1"), command("deploy 1"), { commit: "c2", tasks: [command("deploy 2")] }],
    ],
    "one that a probe guards": [
      "drift",
      [command("mkdir /srv/queue"), skipped("shell"), command("mkdir /srv/queue")].map((result) => ({
        tasks: [probe, result],
      })),
    ],
  },
} satisfies CauseCases;
