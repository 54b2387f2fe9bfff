import { quoted, subject } from "../../evidence/about.ts";
import type { Case } from "../../evidence/case.ts";
import { unusualSteps } from "../../evidence/steps.ts";
import type { Advice } from "../../model.ts";
import { deltaIn, readsElsewhere } from "../../observe/unit.ts";
import { code } from "../../text/wording.ts";
import { type Cause, offending } from "../cause.ts";
import { shownMismatch } from "../module-mismatch/cause.ts";
import remoteArchive from "../remote-archive/cause.ts";
import page from "./page.md?raw";

interface Values {
  readonly other: NonNullable<Advice["otherTask"]>;
  readonly inAnotherPlaybook: boolean;
  readonly line: string | null;
  /** For the owner of a whole file: how many other tasks edit it too. */
  readonly moreEditors?: number;
}

/** A folder that is unpacked or copied again has likelier reasons than some write beneath it. */
function hasLikelierReason(change: Case): boolean {
  const { unit, past, context } = change;
  const firstRepeat = readsElsewhere(unit) && (past?.sinceOk?.changes ?? 0) < 2 && !context.repeat;
  return firstRepeat || remoteArchive.test(change) !== null || shownMismatch(change) !== null;
}

export default {
  id: "conflicting-tasks",
  page,
  // A check never lets one task undo another.
  traits: { shownBy: "apply" },
  test(change) {
    const { conflict, request, context, past, unit } = change;
    if (!conflict || request.kind === "new" || unusualSteps(change).length > 0) return null;
    if (!conflict.sure && hasLikelierReason(change)) return null;
    // Where the request cannot be compared, only a conflict that was already under way explains the change.
    if (request.kind === "unknown" && !past?.changedLastApply) return null;
    const other = conflict.write.task;
    const editors =
      unit.module.kind === "whole-file" ? change.writes.filter(({ scope }) => scope === "lines").length : 0;
    const line = deltaIn(unit)?.added[0]?.text;
    return {
      other,
      moreEditors: editors > 1 ? editors - 1 : undefined,
      inAnotherPlaybook: other.playbook !== context.playbook,
      line: line === undefined ? null : quoted(line),
    };
  },
  reason(values) {
    const { name, playbook } = values.other;
    const where = values.inAnotherPlaybook ? ` in ${code(playbook)}` : "";
    return `${code(name)}${where} changed ${subject(values)} after this task last set it, and the two undo each other.`;
  },
  advise: (values) => ({
    fix: values.moreEditors
      ? `Give ${subject(values)} one owner: move what ${code(values.other.name)} and the other tasks that edit it want into this task's content, and delete them. That ends their noise too.`
      : `Give ${subject(values)} one owner: move what ${code(values.other.name)} wants into this task, or the other way round, and delete the one left over.`,
    otherTask: values.other,
    ...offending(values.line),
  }),
} satisfies Cause<Values>;
