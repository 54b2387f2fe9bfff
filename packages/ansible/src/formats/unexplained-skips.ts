// Without -v, ansible-runner's events do not say why a task was skipped. The module and the run's mode narrow it down.
import { nameOf } from "../json-values.ts";
import type { Json, JsonObject } from "../model.ts";

const words = (list: string) => new Set(list.split(" "));

/** Common modules that a dry run skips. */
const CANNOT_CHECK = words(
  "command shell raw script expect uri tempfile wait_for wait_for_connection fetch unarchive assemble win_command win_shell",
);
/** These also call it a skip when `creates` or `removes` says that there is nothing to do. */
const SKIP_WHEN_DONE = words("script unarchive win_command win_shell");

const BY_CONDITION = "Conditional result was False";
/** It must not name check mode, which would be taken for a sign that the run was one. */
const UNEXPLAINED = "The event does not say why this was skipped, and a dry run would skip it.";

/**
 * Gives a skipped result what the callbacks would: `skip_reason` where only a condition can have skipped it, and `msg`
 * where the module may have. A skip of a module that is not known gets neither.
 */
export function explainSkip(result: JsonObject, resolvedAction: Json | undefined, isApply: boolean): void {
  if (result.skip_reason || result.skipped_reason || result.msg || result.results) return;
  const action = nameOf(resolvedAction) || nameOf(result.action);
  const module = action.slice(action.lastIndexOf(".") + 1);
  const canCheck = action.startsWith("ansible.builtin.") && !CANNOT_CHECK.has(module);
  if (canCheck || (isApply && !SKIP_WHEN_DONE.has(module))) result.skip_reason = BY_CONDITION;
  else if (CANNOT_CHECK.has(module)) result.msg = UNEXPLAINED;
}
