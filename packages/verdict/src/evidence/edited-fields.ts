import type { ReadOnly, Write } from "../memory/shapes.ts";
import { type Difference, removed } from "../model.ts";
import { valuesIn } from "../modules/asked.ts";
import type { Field } from "../modules/diffs.ts";
import { brief, fileAttribute, isTouch, stateOfFile } from "../modules/fields.ts";
import { reportsAttributes } from "../observe/unit.ts";
import { fieldDifference } from "./differences.ts";
import type { Recalled } from "./recall.ts";

const valueFound = ({ before }: Field) => brief(stateOfFile(before));

function mayHaveSet(write: ReadOnly<Write>, field: Field, { past }: Recalled): boolean {
  if (valuesIn(write.left, field.name)[0] === valueFound(field)) return true;
  // What a command or a symbolic mode left is unknown; but one that has run beside an ok result does no harm.
  const symbolic = write.tree && field.name === "mode" && /^mode: \D/m.test(write.claims);
  const leftUnknown = write.scope === "opaque" || Boolean(symbolic);
  return leftUnknown && (past?.changedLastApply === 1 || write.verdict === "intended");
}

/** The fields of its diff that the task had been keeping, and that no other task can have set. */
function fieldsKept(recalled: Recalled, writes: readonly ReadOnly<Write>[]): Field[] {
  const { unit, past } = recalled;
  const missing = unit.diffs.fields.find(({ name, before }) => name === "state" && before === "absent");
  const wasKept = ({ name }: Field) => {
    if (!reportsAttributes(unit)) return true;
    // An attribute that the task did not set until now was nobody's to keep.
    return (
      name === "state" ||
      (fileAttribute.test(name) && (past?.asked === undefined || valuesIn(past.asked, name).length > 0))
    );
  };
  return (missing ? [missing] : unit.diffs.fields).filter(
    (field) => wasKept(field) && !writes.some((write) => mayHaveSet(write, field, recalled)),
  );
}

export interface FieldEdits {
  /** Found otherwise than Ansible was seen to leave them. */
  readonly shown: Difference[];
  /** Memory lacks them, but the task asks for what it did before. They prove no edit, and are part of one. */
  readonly implied: Difference[];
}

export function inFields(recalled: Recalled, writes: readonly ReadOnly<Write>[]): FieldEdits {
  const { unit, past, context } = recalled;
  const differs = (left: string, field: Field) =>
    left !== valueFound(field) && !context.sameText?.(left, valueFound(field));
  const edits: FieldEdits = { shown: [], implied: [] };
  for (const field of unit.diffs.foundOnly ?? []) {
    const [left] = valuesIn(past?.left, field.name);
    if (left && differs(left, field)) edits.shown.push({ ...fieldDifference(field), expected: left });
  }
  if (unit.diffs.fields.length === 0) return edits;
  const sameRequest = unit.asked !== null && unit.asked.lines === past?.asked;
  for (const field of fieldsKept(recalled, writes)) {
    const [left] = valuesIn(past?.left, field.name);
    if (!left) {
      if (sameRequest && !isTouch(field)) edits.implied.push(fieldDifference(field));
    } else if (differs(left, field)) {
      const isMissing = field.name === "state" && field.before === "absent";
      edits.shown.push(isMissing ? removed : { ...fieldDifference(field), expected: left });
    }
  }
  return edits;
}
