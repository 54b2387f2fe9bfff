import { capitalised, type Sighting, subject } from "../evidence/sighting.ts";
import type { Step } from "../identity/layout.ts";
import { code } from "../text/wording.ts";
import { commandOf, onlyReads, outputOf, plainlyWrites } from "../units/commands.ts";
import { stringOf } from "../units/json.ts";

/** Why a unit that reports ok is known to have written all the same, or null. */
export function silencedWrite(sighting: Sighting, step: Step): string | null {
  const { unit, predicted, known } = sighting;
  const { text, diffs, data, module } = unit;
  const differs = text
    ? text.beforeDigest !== text.afterDigest
    : diffs.fields.some(({ name, after }) => !(name === "state" && after === "touch"));
  const says =
    module.family === "edit"
      ? /^line (added|replaced)$|^[1-9]\d* (replacements made|line\(s\) removed)|^Block (inserted|removed)|^option (added|changed)/.test(
          stringOf(data.msg) ?? "",
        )
      : false;
  // Other modules fill in both sides whether or not they act.
  const trusted = module.converges || step.entry.hints?.changedWhen !== undefined;
  if ((differs && trusted) || says) {
    return `${capitalised(subject(sighting))} ${predicted ? "would be" : "was"} written, as the result shows, yet the task reports ok.`;
  }
  const suspect = step.entry.hints?.changedWhen !== undefined || known.noise !== undefined;
  const output = suspect && outputOf(unit);
  const command = output && commandOf(data, unit.args);
  if (!command) return null;
  const muted = step.entry.hints?.changedWhen?.some((test) => /^(false|no)$/i.test(test.trim()));
  const wasNoisy = known.noise?.cause === "unguarded-command";
  if (
    muted
      ? plainlyWrites(command) || (wasNoisy && !onlyReads(command))
      : wasNoisy && output === known.changedOutput && plainlyWrites(command)
  ) {
    return `${code(command)} ran and is not a command that only reads, yet the task reports ok.`;
  }
  return null;
}
