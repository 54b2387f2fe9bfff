import { nothing, shortDigest } from "../diffs.ts";
import { builtin, type Description } from "../module.ts";
import { stringOf } from "../values.ts";

export default [
  {
    names: builtin("git"),
    comparesFirst: true,
    ownsTree: () => true,
    content: ({ data }) =>
      data.after ? { wanted: shortDigest(data.after), found: shortDigest(data.before) ?? nothing } : null,
    differences: ({ data }, { othersWrote }) =>
      stringOf(data.msg)?.startsWith("Local modifications exist") && !othersWrote
        ? [{ aspect: "local-changes", expected: null, found: null }]
        : [],
    falsePrediction: ({ data }) =>
      data.before && data.before === data.after && !data.remote_url_changed ? "target-is-there" : null,
    advice: {
      "check-mode-artifact": {
        why: "The checkout is already at the revision that `git` wants",
        fix: "Pin `version` to a full commit hash.",
        arguments: { version: "THE_FULL_COMMIT_HASH" },
      },
    },
  },
] satisfies Description[];
