import type { Case } from "../../evidence/case.ts";
import { capitalised, neverOk, subject } from "../../evidence/sighting.ts";
import { linesOf } from "../../text/lines.ts";
import { clip, code } from "../../text/wording.ts";
import { isOn, stringOf } from "../../units/json.ts";
import { deltaIn } from "../../units/unit.ts";
import { argumentsOf, type Cause, snippet } from "../cause.ts";
import page from "./page.md?raw";

function grows({ unit, request, past, context }: Case): boolean {
  const { text, args, data } = unit;
  const delta = deltaIn(unit);
  const moving = request.kind === "volatile" || (request.kind === "new" && context.repeat === true);
  if (!text || !delta) {
    const added = data.msg === "line added" || data.msg === "Block inserted";
    if (moving) return added;
    const pattern = stringOf(args?.replace) ?? (isOn(args?.backrefs) ? stringOf(args?.line) : null) ?? "";
    const literal = stringOf(args?.regexp)?.replace(/^\^|\\(?=\W)/g, "");
    const feedsItself = /\\(\d|g<)/.test(pattern) || (literal !== undefined && pattern.includes(literal));
    return (
      request.kind === "same" &&
      (feedsItself || (added && /\n./.test(stringOf(args?.line) ?? stringOf(args?.marker) ?? "")))
    );
  }
  if (text.after.length <= text.before.length) return false;
  if (moving) return delta.removed.length === 0;
  if (request.kind === "same") return true;
  // With no arguments to go by: it adds a line that is there already, or wraps the line that it wrote last time.
  const had = new Set(linesOf(text.before));
  const again = delta.pairs.every(
    ({ before, after }) => after && (before ? after.text.includes(before.text.trim()) : had.has(after.text)),
  );
  return !unit.asked && (again || (delta.removed.length === 0 && (past?.unrest?.applies ?? 0) >= 2));
}

export const appendingEdit: Cause = {
  id: "appending-edit",
  page,
  explain(change) {
    const { unit, past, entry } = change;
    if (unit.module.family !== "edit" || !past?.unrest?.applies || change.rival || !grows(change)) return null;
    const sawItsOwnResult =
      unit.text && (entry?.watched ?? 0) <= (past.clock ?? 0) && (entry?.edited ?? 0) <= (past.clock ?? 0);
    if (!neverOk(change) && !sawItsOwnResult) return null;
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
