import type { Case } from "../../evidence/case.ts";
import { capitalised, neverOk, subject } from "../../evidence/sighting.ts";
import { linesOf } from "../../text/lines.ts";
import { clip, code } from "../../text/wording.ts";
import { isOn, stringOf } from "../../units/json.ts";
import { deltaIn } from "../../units/unit.ts";
import { argumentsOf, type Cause, snippet } from "../cause.ts";
import page from "./page.md?raw";
import { keepsItsMatch } from "./pattern.ts";

/** Without a diff, the arguments must show that the edit feeds on itself. */
function feedsItself({ unit: { args, data }, request }: Case, moving: boolean): boolean {
  const added = data.msg === "line added" || data.msg === "Block inserted";
  // `blockinfile` says the same when it replaces its block, which it does unless the marker moves.
  const marks = [...request.noise, ...request.news].some(({ after }) => after?.text.startsWith("marker"));
  if (moving) return data.msg === "line added" || (added && marks);
  const replacement = stringOf(args?.replace) ?? (isOn(args?.backrefs) ? stringOf(args?.line) : null) ?? "";
  if (replacement && keepsItsMatch(stringOf(args?.regexp) ?? "", replacement)) return true;
  return added && /\n./.test(stringOf(args?.line) ?? stringOf(args?.marker) ?? "");
}

function grows(change: Case): boolean {
  const { unit, request, past, context } = change;
  const { text } = unit;
  const delta = deltaIn(unit);
  const moving = request.kind === "volatile" || (request.kind === "new" && context.repeat === true);
  if (!text || !delta) return (moving || request.kind === "same") && feedsItself(change, moving);
  // Where each line is a marker, length says nothing; but the same edit has again made its own result into a new one.
  if (request.kind === "same") return text.after.length >= text.before.length && delta.added.length > 0;
  if (text.after.length <= text.before.length) return false;
  if (unit.asked) return moving && delta.removed.length === 0;
  // With no arguments to go by: it adds a line that is there already, or wraps the line that it wrote last time.
  const had = new Set(linesOf(text.before));
  const again = delta.pairs.every(
    ({ before, after }) => after && (before ? after.text.includes(before.text.trim()) : had.has(after.text)),
  );
  return again || (delta.removed.length === 0 && !past?.ok && (past?.unrest?.applies ?? 0) >= 2);
}

export const appendingEdit: Cause = {
  id: "appending-edit",
  page,
  explain(change) {
    const { unit, past, entry } = change;
    if (unit.module.family !== "edit" || !past?.unrest?.applies || change.rival || !grows(change)) return null;
    const sawItsOwnResult =
      unit.text && (entry?.watched ?? 0) <= (past.clock ?? 0) && (entry?.edited ?? 0) <= (past.clock ?? 0);
    if (unit.text ? !sawItsOwnResult : !neverOk(change)) return null;
    const line = deltaIn(unit)?.added[0]?.text;
    return `${capitalised(subject(change))} grows on every run, because the edit applies to its own result${line ? `: now ${code(line)}` : ""}.`;
  },
  advise(change) {
    const { unit } = change;
    const added = deltaIn(unit)?.added[0]?.text ?? stringOf(unit.args?.line);
    const offendingLine = added ? clip(added, 500) : null;
    const path = unit.target?.name ?? "PATH";
    const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const line = stringOf(unit.args?.line);
    const warning = "Clean up what earlier runs have added, too.";
    if (line?.trimEnd().includes("\n")) {
      const block = snippet(change, { path, block: line }, {}, "ansible.builtin.blockinfile");
      return {
        fix: "`lineinfile` never finds a text of several lines. Use `blockinfile`.",
        snippet: block,
        warning,
        offendingLine,
      };
    }
    if (line && !isOn(unit.args?.backrefs)) {
      const regexp = `^${escaped(/^[^\d=:]{1,60}[=:]?/.exec(line)?.[0] ?? line)}`;
      return {
        fix: "Give the task a `regexp` that matches the line it writes.",
        snippet: snippet(change, { path, regexp, line }),
        warning,
        offendingLine,
      };
    }
    const addition = (stringOf(unit.args?.replace) ?? line)
      ?.split(/\\(?:\d|g<\w+>)/)
      .sort((a, b) => b.length - a.length)[0]
      ?.trim();
    const pattern = stringOf(unit.args?.regexp);
    const regexp =
      pattern && addition ? pattern.replace(/^\^?/, (start) => `${start}(?!.*${escaped(addition)})`) : null;
    return {
      fix: "Make the pattern stop matching once the edit is in place.",
      snippet: regexp && snippet(change, { path, regexp, ...argumentsOf(change, "replace", "line", "backrefs") }),
      warning,
      offendingLine,
    };
  },
};
