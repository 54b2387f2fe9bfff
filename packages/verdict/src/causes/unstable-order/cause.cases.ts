import { type CauseCases, copy } from "../../testing/story.ts";

const [ab, ba] = ["server a\nserver b\n", "server b\nserver a\n"];
const blind = (text: string) => copy("/a", "", text, { diff: [] });

export default {
  fires: {
    "lines that change places": [copy("/a", "", ab), copy("/a", ab, ab), copy("/a", ab, ba)],
    "a list inside one line": [copy("/a", "", "hosts=a,b,c\n"), copy("/a", "hosts=a,b,c\n", "hosts=c,a,b\n")],
    "checksums that come round again": [ab, ba, ab].map(blind),
  },
  mustNot: {
    "lines that the author reordered": [
      "intended",
      [copy("/a", ab, ab), { commit: "c2", tasks: [copy("/a", ab, ba)] }],
    ],
    "lines that someone reordered on the host": ["drift", [copy("/a", "", ab), copy("/a", ba, ab)]],
    "a rollback, seen by checksum": [
      "intended",
      [ab, ba, ab].map((text, day) => ({ commit: `c${day}`, tasks: [blind(text)] })),
    ],
  },
} satisfies CauseCases;
