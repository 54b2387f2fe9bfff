import { stepsListed } from "../listing.ts";
import { type Description, posix } from "../module.ts";
import { stringOf } from "../values.ts";

export default [
  {
    names: posix("synchronize"),
    readsElsewhere: true,
    ownsTree: () => true,
    copiesTimes: true,
    steps: ({ data, diffs }) => stepsListed(diffs.prepared ?? stringOf(data.msg)),
    advice: {
      "module-mismatch": {
        fix: "Compare by content, and stop copying times and owners from the checkout.",
        arguments: { archive: false, recursive: true, links: true, checksum: true },
      },
    },
  },
] satisfies Description[];
