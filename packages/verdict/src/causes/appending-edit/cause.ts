import { quoted, Subject } from "../../evidence/about.ts";
import type { Case } from "../../evidence/case.ts";
import { neverOk } from "../../evidence/recall.ts";
import type { LineEdit, ModuleAdvice } from "../../modules/module.ts";
import { deltaIn, type Unit } from "../../observe/unit.ts";
import { linesOf } from "../../text/lines.ts";
import { code } from "../../text/wording.ts";
import { adviceOf, type Cause, moduleAdvice, offending } from "../cause.ts";
import page from "./page.md?raw";

interface Values extends Pick<LineEdit, "line" | "pattern" | "replacement"> {
  /** The line that the diff shows it adding. */
  readonly added: string | null;
}

/** Without a diff, the arguments must show that the edit feeds on itself. */
function feedsItself({ request }: Case, edit: LineEdit, moving: boolean): boolean {
  if (!moving) return request.kind === "same" && edit.neverSettles;
  // A block is replaced in the same words as it is added, and is replaced unless its marker moves.
  const markerMoves = [...request.noise, ...request.news].some(({ after }) => after?.text.startsWith("marker"));
  return edit.added === "line" || (edit.added === "block" && markerMoves);
}

function grows(change: Case, edit: LineEdit): boolean {
  const { unit, request, past, context } = change;
  const { text } = unit;
  const delta = deltaIn(unit);
  const moving = request.kind === "volatile" || (request.kind === "new" && context.repeat === true);
  if (!text || !delta) return feedsItself(change, edit, moving);
  // Where each line is a marker, length says nothing; but the same edit has again made its own result into a new one.
  if (request.kind === "same") return text.after.length >= text.before.length && delta.added.length > 0;
  if (text.after.length <= text.before.length) return false;
  if (unit.asked) return moving && delta.removed.length === 0;
  // With no arguments to go by: it adds a line that is there already, or wraps the line that it wrote last time.
  const had = new Set(linesOf(text.before));
  const again = delta.pairs.every(
    ({ before, after }) => after && (before ? after.text.includes(before.text.trim()) : had.has(after.text)),
  );
  return again || (delta.removed.length === 0 && !past?.ok && (past?.sinceOk?.applies ?? 0) >= 2);
}

const noEdit: LineEdit = { line: null, pattern: null, replacement: null, added: null, neverSettles: false };

/** For any other module: with the same arguments as before, it only adds what the file has already. */
function growsOtherwise({ unit, past }: Case): boolean {
  if (unit.module.kind !== "other" || unit.asked?.lines !== past?.asked) return false;
  if (unit.module.routine(unit) === "append") return true;
  const delta = deltaIn(unit);
  if (!unit.text || !delta?.added.length) return false;
  const { before } = unit.text;
  // A document may be all on one line.
  return delta.pairs.every((pair) => {
    const added = pair.before && pair.after ? insertion(pair.before.text, pair.after.text) : pair.after?.text;
    return added !== undefined && before.includes(added);
  });
}

/** A few characters recur by chance, as in a counter. */
const shortestInsertion = 4;

/** What the longer line has in one place that the shorter lacks. */
function insertion(before: string, after: string): string | undefined {
  let head = 0;
  while (head < before.length && before[head] === after[head]) head++;
  const added = after.slice(head, head + after.length - before.length);
  return added.length >= shortestInsertion && after.endsWith(before.slice(head)) ? added : undefined;
}

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function fixFor({ line, pattern, replacement }: Values): ModuleAdvice {
  if (line?.trimEnd().includes("\n"))
    return {
      fix: "The file is searched a line at a time, so a text of several lines is never found. Manage it as a block, between markers.",
    };
  if (line) {
    // Up to where its value starts.
    const regexp = `^${escaped(/^[^\d=:]{1,60}[=:]?/.exec(line)?.[0] ?? line)}`;
    return { fix: "Give the task a `regexp` that matches the line it writes.", arguments: { regexp } };
  }
  if (!replacement)
    return {
      fix: "The task adds its text without looking whether it is there. Have it set the whole value, or guard it with a task that looks first.",
    };
  const [addition] = replacement.split(/\\(?:\d|g<\w+>)/).sort((a, b) => b.length - a.length);
  const guard = addition?.trim() && `(?!.*${escaped(addition.trim())})`;
  const regexp = pattern && guard && pattern.replace(/^\^?/, (start) => `${start}${guard}`);
  return {
    fix: "Make the pattern stop matching once the edit is in place.",
    arguments: regexp ? { regexp } : undefined,
  };
}

function valuesOf(unit: Unit, edit: LineEdit): Values {
  const kept = (text: string | null | undefined) => (text ? quoted(text) : null);
  const added = kept(deltaIn(unit)?.added[0]?.text);
  return { added, line: kept(edit.line), pattern: kept(edit.pattern), replacement: kept(edit.replacement) };
}

const id = "appending-edit";

export default {
  id,
  page,
  traits: {},
  test(change) {
    const { unit, past, entry } = change;
    if (!past?.sinceOk?.applies || change.conflict) return null;
    const edit = unit.module.lineEdit(unit) ?? noEdit;
    if (!(edit === noEdit ? growsOtherwise(change) : grows(change, edit))) return null;
    const foundItsOwnResult = Math.max(entry?.watched ?? 0, entry?.edited ?? 0) <= (past.clock ?? 0);
    if (!(unit.text ? foundItsOwnResult : neverOk(change))) return null;
    return valuesOf(unit, edit);
  },
  foresee(unit) {
    const edit = unit.module.lineEdit(unit);
    return edit?.neverSettles ? valuesOf(unit, edit) : null;
  },
  reason: (values) =>
    `${Subject(values)} grows on every run, because the edit applies to its own result${values.added ? `: now ${code(values.added)}` : ""}.`,
  advise: (values) => ({
    ...adviceOf(moduleAdvice(values, id) ?? fixFor(values)),
    ...offending(values.added ?? values.line),
    warning: "Clean up what earlier runs have added, too.",
  }),
} satisfies Cause<Values>;
