import { unusualCorrections } from "../../evidence/corrections.ts";
import { subject } from "../../evidence/sighting.ts";
import { clip, code } from "../../text/wording.ts";
import { deltaIn } from "../../units/unit.ts";
import type { Cause } from "../cause.ts";
import { moduleMismatch } from "../module-mismatch/rule.ts";
import { remoteArchive } from "../remote-archive/rule.ts";
import page from "./page.md?raw";

export const conflictingTasks: Cause = {
  id: "conflicting-tasks",
  page,
  explain(change) {
    const { rival, request, context, past } = change;
    if (!rival || request.kind === "new") return null;
    if (unusualCorrections(change).length > 0) return null;
    // A folder that is unpacked or copied again has likelier reasons than some write beneath it.
    if (!rival.sure && (remoteArchive.explain(change) || moduleMismatch.explain(change))) return null;
    const firstRepeat = change.unit.module.readsElsewhere && (past?.unrest?.changes ?? 0) < 2 && !context.repeat;
    if (!rival.sure && firstRepeat) return null;
    // Where the request cannot be compared, only a quarrel that was already under way explains the change.
    if (request.kind === "unknown" && !past?.restless) return null;
    const { name, playbook } = rival.write.task;
    const where = playbook === context.playbook ? "" : ` in ${code(playbook)}`;
    return `${code(name)}${where} changed ${subject(change)} after this task last set it, and the two undo each other.`;
  },
  advise(change) {
    const other = change.rival?.write.task ?? null;
    const line = deltaIn(change.unit)?.added[0]?.text;
    return {
      fix: `Give ${subject(change)} one owner: move what ${code(other?.name ?? "the other task")} wants into this task, or the other way round, and delete the one left over.`,
      offendingLine: line === undefined ? null : clip(line, 500),
      otherTask: other,
    };
  },
};
