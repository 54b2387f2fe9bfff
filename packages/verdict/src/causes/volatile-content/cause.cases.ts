import { type CauseCases, copy, predictedCopy, times } from "../../testing/story.ts";

const stamped = (day: number, port = 80) =>
  `# Written 2026-01-${String(day + 1).padStart(2, "0")} 02:00:01\nport ${port}\n`;
const stamps = times(4, (day) => copy("/app.conf", day ? stamped(day - 1) : "", stamped(day)));
const onBoth = (result: ReturnType<typeof copy>) => [{ on: { a: result, b: result } }];
const json = (day: number, port: number) => `{"nonce": "x${day}y", "port": ${port}}`;

export default {
  fires: {
    "a time stamp": stamps,
    "a time stamp, though every run has a new commit": stamps.map((result, day) => ({
      commit: `c${day}`,
      tasks: [result],
    })),
    "checksums alone": times(4, (day) => ({ commit: null, tasks: [copy("/a", "", stamped(day), { diff: [] })] })),
    "a random value under --check": [
      copy("/a", "", json(0, 80)),
      ...times(3, (day) => ({ mode: "check" as const, tasks: [predictedCopy("/a", json(0, 80), json(day + 1, 80))] })),
    ],
  },
  mustNot: {
    "a hand edit beside the stamp": ["drift", [...stamps, copy("/app.conf", stamped(3, 81), stamped(4))]],
    "a host's own address, at first sight": [
      "undecided",
      [{ commit: null, tasks: [{ on: { a: copy("/a", "ip 1\n", "ip 2\n"), b: copy("/a", "ip 1\n", "ip 3\n") } }] }],
    ],
    "a hand edit between the first two checks": [
      "drift",
      ["port 80\n", "port 81\n"].map((found) => ({
        mode: "check" as const,
        tasks: [predictedCopy("/a", found, "port 82\n")],
      })),
    ],
    "a hand edit of the stamp": ["drift", [...stamps, copy("/app.conf", "# Written by hand\nport 80\n", stamped(4))]],
    "a rollout beside the stamp": [
      "intended",
      [...stamps, { commit: "c2", tasks: [copy("/app.conf", stamped(3), stamped(4, 81))] }],
    ],
    "a rollout on the volatile line": [
      "intended",
      [
        ...times(4, (day) => copy("/a", day ? json(day - 1, 80) : "", json(day, 80))),
        { commit: "c2", tasks: [copy("/a", json(3, 80), json(4, 81))] },
      ],
    ],
    "a version that every commit raises": [
      "intended",
      times(6, (day) => ({ commit: `c${day}`, tasks: onBoth(copy("/v", day ? `v=${day - 1}\n` : "", `v=${day}\n`)) })),
    ],
    "an expiry date": [
      "intended",
      times(4, (day) => ({
        commit: `c${day}`,
        tasks: onBoth(copy("/e", `until 203${day}-05-01 10:00:00\n`, `until 203${day + 1}-05-01 10:00:00\n`)),
      })),
    ],
  },
} satisfies CauseCases;
