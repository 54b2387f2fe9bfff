import { type Description, general } from "../module.ts";
import { fileTarget, pathIn } from "../target.ts";
import { stringOf } from "../values.ts";

export default [
  {
    names: general("archive"),
    readsElsewhere: true,
    // Its `path` is what goes in.
    target: ({ data, args }) => fileTarget(stringOf(data.dest ?? args?.dest) ?? pathIn(args)),
    // A result has the attributes of a file that exists.
    falsePrediction: ({ data }) => (data.state === "file" ? "target-is-there" : null),
    advice: {
      "check-mode-artifact": {
        why: "In a check, `archive` packs nothing that it could compare",
        fix: "The module cannot predict. Leave the task out of checks.",
        keywords: { when: "not ansible_check_mode" },
      },
    },
  },
] satisfies Description[];
