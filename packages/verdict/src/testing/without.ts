import { isObject, type JsonObject, placedResults } from "@driftsift/ansible";
import type { Replay } from "./histories.ts";

function dropDiff(data: JsonObject, action: string): void {
  // `file` returns its diff unasked, also on behalf of copy and template.
  const fromFile = /(^|\.)(file|copy|template)$/.test(action) && !Array.isArray(data.diff);
  if (!fromFile) data.diff = undefined;
}

/** Replays a history as if it had been recorded without these: diff, invocation, commit, mode, contents, start. */
export function without(missing: readonly string[]): Replay {
  return {
    storeFileContents: !missing.includes("contents"),
    context: { ...(missing.includes("commit") && { commit: null }), ...(missing.includes("mode") && { mode: null }) },
    skip: missing.includes("start") ? 2 : 0,
    alter(run) {
      for (const { result } of placedResults(run)) {
        const items = Array.isArray(result.data.results) ? result.data.results.filter(isObject) : [];
        for (const data of [result.data, ...items]) {
          if (missing.includes("invocation")) data.invocation = undefined;
          if (missing.includes("diff")) dropDiff(data, String(result.data.action));
        }
      }
    },
  };
}
