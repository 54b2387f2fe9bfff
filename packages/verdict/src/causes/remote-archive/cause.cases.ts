import { type CauseCases, module, times } from "../../testing/story.ts";

const unpack = (changed: boolean, prepared?: string) =>
  module("unarchive", { src: "/srv/tool.tgz", dest: "/opt", remote_src: true }, changed, {
    dest: "/opt",
    diff: prepared ? { prepared } : {},
  });

export default {
  fires: { "an archive that is extracted every time": times(3, () => unpack(true, "tool/run: Mode differs\n")) },
  mustNot: {
    "one that has been ok": ["drift", [unpack(true), unpack(false), unpack(true)]],
    "an edited file among the usual differences": [
      "drift",
      [
        ...times(3, () => unpack(true, "tool/run: Mode differs\n")),
        unpack(true, "tool/run: Mode differs\ntool/conf: Size differs\n"),
      ],
    ],
  },
} satisfies CauseCases;
