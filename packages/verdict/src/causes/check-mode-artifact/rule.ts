import type { Case } from "../../evidence/case.ts";
import { subject } from "../../evidence/sighting.ts";
import { code } from "../../text/wording.ts";
import { recurses } from "../../units/claims.ts";
import { nothing, sha1OfNothing } from "../../units/diffs.ts";
import { argumentsOf, type Cause, snippet } from "../cause.ts";
import page from "./page.md?raw";

function blindSpot(change: Case): string | null {
  const { unit, known, peers } = change;
  const { module, data, args, diffs } = unit;
  if (module.name === "get_url") {
    const empty = data.checksum_src === sha1OfNothing && unit.found !== nothing && !args?.checksum;
    return empty ? `A check downloads nothing, so \`get_url\` compares ${subject(change)} with an empty file` : null;
  }
  if (module.name === "pip") {
    const blind = !data.cmd || /:\/\/|^name: [./]/m.test(unit.asked?.lines ?? "");
    return blind ? "In a check, `pip` does not look at requirements files, URLs, extra arguments or `latest`" : null;
  }
  if (module.name === "git") {
    const level = data.before && data.before === data.after && !data.remote_url_changed;
    return level ? `The checkout in ${subject(change)} is already at the revision that \`git\` wants` : null;
  }
  const { ok, changed } = peers.tally(unit);
  const untried = !known.okInCheck && ok === 0;
  if (recurses(unit) && diffs.fields.length === 0 && untried && (known.falsePrediction || (known.ok && changed > 1))) {
    return `\`recurse\` has never been ok in a check of ${subject(change)}, as happens when it holds a symbolic link`;
  }
  const shows = diffs.texts.length + diffs.fields.length > 0 || module.converges || !args;
  const learned = known.falsePrediction && untried && !shows;
  return learned
    ? `${code(module.name)} has never reported ok in a check, even where the next apply had nothing to do`
    : null;
}

export const checkModeArtifact: Cause = {
  id: "check-mode-artifact",
  page,
  explain(change) {
    const { predicted, request, past, stream } = change;
    if (!predicted || request.kind === "new") return null;
    // What a new task or host has yet to get is no artifact.
    if (past?.matched === undefined && stream.applies > 0 && change.unit.module.name === "pip") return null;
    const reason = blindSpot(change);
    return reason && `${reason}, so the predicted change means nothing.`;
  },
  advise(change) {
    const warning = "A check cannot see drift in this task until it is fixed.";
    switch (change.unit.module.name) {
      case "get_url":
        return {
          fix: "Add the file's `checksum` and drop `force`, so that a check can compare without downloading.",
          snippet: snippet(change, {
            ...argumentsOf(change, "url", "dest", "mode", "owner", "group"),
            checksum: "sha256:THE_CHECKSUM",
          }),
        };
      case "pip":
        return {
          fix: "List the packages by name and version, which `pip` can check.",
          snippet: snippet(change, { name: ["PACKAGE==VERSION"], ...argumentsOf(change, "virtualenv", "executable") }),
          warning,
        };
      case "git":
        return {
          fix: "Pin `version` to a full commit hash.",
          snippet: snippet(change, { ...argumentsOf(change, "repo", "dest"), version: change.unit.data.after }),
        };
      case "file":
        return {
          fix: "A check expects to set the mode of each symbolic link, which has none. Set modes on the files that `find` returns, or leave the task out of checks.",
          snippet: "when: not ansible_check_mode\n",
          warning,
        };
      default:
        return {
          fix: "The module cannot predict. Leave the task out of checks.",
          snippet: "when: not ansible_check_mode\n",
          warning,
        };
    }
  },
};
