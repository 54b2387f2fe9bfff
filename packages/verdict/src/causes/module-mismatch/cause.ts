import { quoted, Subject, subject } from "../../evidence/about.ts";
import { type Case, repeats } from "../../evidence/case.ts";
import { changedApplies, neverAtRest, neverOk } from "../../evidence/recall.ts";
import { respelledOnly } from "../../evidence/respelling.ts";
import { stepsOf, unusualSteps } from "../../evidence/steps.ts";
import { deltaIn, settles } from "../../observe/unit.ts";
import { became, code } from "../../text/wording.ts";
import { adviceOf, type Cause, moduleAdvice, offending } from "../cause.ts";
import page from "./page.md?raw";

type Values =
  | { readonly kind: "spelling"; readonly host: string; readonly task: string }
  | { readonly kind: "white-space" | "links" | "unshown" }
  | { readonly kind: "reads-back"; readonly host: string; readonly task: string }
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

/** Every host has needed the same in every run, and no result was ever ok. */
function neverMatches(change: Case): Values | null {
  const { unit, past, request } = change;
  const sameRequest = request.kind === "same" || request.kind === "unknown";
  if (!sameRequest || !neverAtRest(change) || (past?.sinceOk?.applies ?? 0) < appliesNeeded - 1) return null;
  if (unusualSteps(change).length > 0) return null;
  const shown = spellings(change);
  if (shown.kind === "spelling") return { ...shown, kind: "reads-back" };
  return settles(unit) ? { kind: "unshown" } : null;
}

/** The output itself shows the mismatch, which makes it likelier than a conflict that is only possible. */
export function shownMismatch(change: Case): Values | null {
  if (!repeats(change)) return null;
  if (respelledOnly(change)) return spellings(change);
  const last = stepsOf(change.unit).at(-1);
  if (last && resendsLines(change)) return { kind: "resent", line: quoted(last.text) };
  if (last && copiesOnlyAttributes(change)) return { kind: "attributes", line: quoted(last.text) };
  return recursesInVain(change) ? { kind: "links" } : null;
}

const id = "module-mismatch";

export default {
  id,
  page,
  traits: {},
  test: (change) => shownMismatch(change) ?? neverMatches(change),
  reason(values) {
    const again = `The task keeps making the same correction to ${subject(values)}, which differs only in`;
    switch (values.kind) {
      case "spelling":
        return `${again} spelling: ${became(values.host, values.task)}.`;
      case "white-space":
        return `${again} white space.`;
      case "reads-back":
        return `The task has never been ok on any host, because it reads ${subject(values)} back as ${code(values.host)} and asks for ${code(values.task)}.`;
      case "unshown":
        return `The task has changed ${subject(values)} on every host in every run, and has never been ok, so its module does not recognise its own work.`;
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
    if (values.kind === "reads-back" || values.kind === "unshown") {
      const fix =
        "Ask for the value in the form in which the module reads it back, or leave that argument out if the host's default will do.";
      const warning = "If something outside Ansible sets this back after every run, correct the verdict to drift.";
      return { fix, warning, ...offending("task" in values ? values.task : null) };
    }
    if (values.kind === "white-space")
      return { fix: "Match the white space and the final newline that the host keeps." };
    const advice = moduleAdvice(values, id) ?? { fix: "Ask only for what the host can report back in the same words." };
    return { ...adviceOf(advice), ...offending("line" in values ? values.line : null) };
  },
} satisfies Cause<Values>;
