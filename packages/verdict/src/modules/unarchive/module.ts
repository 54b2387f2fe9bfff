import { stepsListed } from "../listing.ts";
import { builtin, type Description, windows } from "../module.ts";

const unzip = {
  names: windows("win_unzip"),
  readsElsewhere: true,
  routine: ({ args }) => (args?.creates ? null : "extract"),
} satisfies Description;

export default [
  unzip,
  {
    ...unzip,
    names: builtin("unarchive"),
    ownsTree: () => true,
    steps: ({ diffs }) => stepsListed(diffs.prepared),
    modeShown: ({ status, data }) => (status === "changed" && data.extract_results ? "apply" : null),
  },
] satisfies Description[];
