import { quoted, Subject, subject } from "../../evidence/about.ts";
import { type Case, repeats } from "../../evidence/case.ts";
import { changedApplies, neverOk } from "../../evidence/recall.ts";
import { respelledOnly } from "../../evidence/respelling.ts";
import { stepsOf, unusualSteps } from "../../evidence/steps.ts";
import { deltaIn } from "../../observe/unit.ts";
import { became, code } from "../../text/wording.ts";
import { adviceOf, type Cause, moduleAdvice, offending } from "../cause.ts";
import page from "./page.md?raw";

type Values =
  | { readonly kind: "spelling"; readonly host: string; readonly task: string }
  | { readonly kind: "white-space" | "links" }
  | { readonly kind: "resent" | "attributes"; readonly line: string };

function spellings({ unit }: Case): Values {
  const [field] = unit.diffs.fields;
  const pair = deltaIn(unit)?.pairs[0];
  if (pair?.before && pair.after)
    return { kind: "spelling", host: quoted(pair.before.text), task: quoted(pair.after.text) };
  if (!field) return { kind: "white-space" };
  return {
    kind: "spelling",
    host: quoted(`${field.name}: ${field.before}`),
    task: quoted(`${field.name}: ${field.after}`),
  };
}

const resendsLines = (change: Case) =>
  change.unit.module.resendsLines &&
  neverOk(change) &&
  change.past?.matched !== undefined &&
  unusualSteps(change).length === 0;

function copiesOnlyAttributes(change: Case): boolean {
  const { unit, peers } = change;
  const steps = stepsOf(unit);
  if (!unit.module.copiesTimes || steps.some(({ of }) => of === "content")) return false;
  if (steps.every(({ of }) => of === "folder-time")) return true;
  // A file whose time differs is sent, and a hand edit of the same length looks no different.
  const [unusual] = unusualSteps(change).filter(({ of }) => of !== "folder-time");
  return neverOk(change) && (!unusual || (peers.tally(unit).ok === 0 && peers.askingFor(unusual.text) > 1));
}

/** Two may be a first set-up and a repair. */
const appliesNeeded = 3;

function recursesInVain(change: Case): boolean {
  const { unit, past, context } = change;
  if (!unit.module.recurses(unit) || unit.diffs.fields.length > 0 || past?.matched === undefined) return false;
  return neverOk(change) && (changedApplies(change) >= appliesNeeded || context.repeat === true);
}

const id = "module-mismatch";

export default {
  id,
  page,
  traits: {},
  test(change) {
    if (!repeats(change)) return null;
    if (respelledOnly(change)) return spellings(change);
    const last = stepsOf(change.unit).at(-1);
    if (last && resendsLines(change)) return { kind: "resent", line: quoted(last.text) };
    if (last && copiesOnlyAttributes(change)) return { kind: "attributes", line: quoted(last.text) };
    return recursesInVain(change) ? { kind: "links" } : null;
  },
  reason(values) {
    const again = `The task keeps making the same correction to ${subject(values)}, which differs only in`;
    switch (values.kind) {
      case "spelling":
        return `${again} spelling: ${became(values.host, values.task)}.`;
      case "white-space":
        return `${again} white space.`;
      case "resent":
        return `${code(values.line)} is sent on every run, because the device shows it in other words.`;
      case "attributes":
        return `The task only set times, owners or modes in ${subject(values)}, and no content differs: ${code(values.line)}.`;
      case "links":
        return `${Subject(values)} never settles under \`recurse\`, as happens when a symbolic link in it cannot take the mode or owner.`;
    }
  },
  advise(values) {
    if (values.kind === "spelling")
      return { fix: `Spell it as the host does: ${code(values.host)}.`, ...offending(values.task) };
    if (values.kind === "white-space")
      return { fix: "Match the white space and the final newline that the host keeps." };
    const advice = moduleAdvice(values, id) ?? { fix: "Ask only for what the host can report back in the same words." };
    return { ...adviceOf(advice), ...offending("line" in values ? values.line : null) };
  },
} satisfies Cause<Values>;
