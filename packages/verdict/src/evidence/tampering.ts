import { eventsSince } from "../memory/ledger.ts";
import type { UnitMemory, Write } from "../memory/shapes.ts";
import { lineHash } from "../text/hash.ts";
import { hashesIn, type Line, linesOf } from "../text/lines.ts";
import { fits } from "../text/spans.ts";
import { became, code, counted } from "../text/wording.ts";
import { echoed, valuesIn } from "../units/asked.ts";
import { nothing } from "../units/diffs.ts";
import { stringOf } from "../units/json.ts";
import { bareName, newlyInstalled } from "../units/packages.ts";
import { deltaIn, type Unit } from "../units/unit.ts";
import { inQuarrel } from "./rival.ts";
import { retargeted, type Sighting } from "./sighting.ts";

/** Direct evidence that the host is not as Ansible left it. */
export interface Tampering {
  readonly verb: "edited" | "changed" | "removed or emptied" | "removed";
  readonly detail: string | null;
  /** What makes this edit the same edit on another host or night. */
  readonly essence: string;
  /** Lines of the diff: those that the edit brought, and those that it took away. */
  readonly came: readonly Line[];
  readonly went: readonly Line[];
}

const plain = (verb: Tampering["verb"], detail: string | null, essence = detail ?? verb): Tampering => ({
  verb,
  detail,
  essence,
  came: [],
  went: [],
});

export function tamperingOf(sighting: Sighting, writes: readonly Write[]): Tampering | null {
  const { unit, past } = sighting;
  if (past?.matched === undefined || retargeted(sighting)) return null;
  const removedByAnother = writes.some(({ claims }) => /^state: (absent|removed)$/m.test(claims));
  if (removedByAnother) return null;
  const { family, name } = unit.module;
  if (family === "package") return missingPackages(sighting);
  if (name === "user") return changedAccount(sighting);
  if (name === "git" && /^Local modifications exist/.test(stringOf(unit.data.msg) ?? "") && writes.length === 0) {
    return plain("edited", "the checkout has local modifications");
  }
  const content = family === "whole" || name === "git" ? wholeFile(sighting, writes) : sharedFile(sighting);
  return content ?? changedFields(sighting, writes);
}

function wholeFile(sighting: Sighting, writes: readonly Write[]): Tampering | null {
  const { unit, past, entry } = sighting;
  const { found } = unit;
  if (!past) return null;
  if (
    unit.args?.force === false &&
    unit.module.name !== "git" &&
    unit.module.name !== "get_url" &&
    !("path" in unit.data)
  ) {
    return plain("removed or emptied", null);
  }
  if (!found || !past.digest || found === past.digest || found === past.shownDigest) return null;
  // An apply that nobody uploaded, or another host's turn at a delegated file, has put the wanted content there.
  if (found === unit.wanted || (past.unrest?.pending && found === past.unrest.wanted)) return null;
  if (writes.some(({ scope }) => scope !== "state") && (entry?.edited ?? 0) <= (past.clock ?? 0)) {
    const accounted = entry?.digest === found && (entry.watched ?? 0) <= (past.clock ?? 0);
    // After a write that showed no content, the same find as last time is all that can be checked.
    const usual = past.unrest?.verdict !== "noise" || past.unrest.found === undefined || past.unrest.found === found;
    if (accounted || usual || past.content?.volatile || past.unrest?.wanted !== unit.wanted) return null;
  }
  // An archive or checkout that is put over it on every run leaves the same content each time, on every host.
  const overwritten = inQuarrel(sighting) && writes.some(({ tree, scope }) => tree && scope === "opaque");
  if (overwritten && (past.unrest?.found === found || past.unrest?.applies === 1)) return null;
  if (found === nothing) return plain("removed or emptied", null);
  if (unit.module.name === "git")
    return plain("changed", `the checkout is at ${code(found.slice(0, 10))}, not ${code(past.digest.slice(0, 10))}`);
  const delta = deltaIn(unit);
  if (!delta) return plain("edited", "its checksum is not the one that Ansible left", found);
  const lines = editedLines(sighting);
  if (lines.came.length + lines.went.length > 0) return described(sighting, lines.came, lines.went);
  const came = eventsSince(entry, "came", past.clock ?? 0);
  // The edit is in the file, but the task now asks for the same.
  const adopted = came.size ? linesOf(unit.text?.before ?? "").find((text) => came.has(lineHash(text))) : undefined;
  if (adopted !== undefined) return plain("edited", `it holds ${code(adopted)}, which Ansible did not write`);
  if (delta.pairs.length === 0)
    return {
      ...plain("edited", "its lines or line endings are arranged differently"),
      came: delta.shuffled.before,
      went: delta.shuffled.after,
    };
  const quiet = delta.pairs.filter(({ before, after }) => !isVolatilePair(sighting, before, after));
  const pairs = quiet.length ? quiet : delta.pairs;
  const edit = described(
    sighting,
    pairs.flatMap(({ before }) => before ?? []),
    pairs.flatMap(({ after }) => after ?? []),
  );
  return unit.wanted === past.digest ? edit : { ...edit, detail: "its content is not what Ansible left" };
}

function isVolatilePair({ past }: Sighting, before: Line | null, after: Line | null): boolean {
  if (!before || !after) return false;
  const hash = lineHash(before.text);
  return (past?.motions ?? []).some(
    ({ volatile, mask, to, from }) =>
      volatile &&
      (to === before.text ||
        from === hash ||
        (mask?.some(Boolean) && fits(before.text, mask) && fits(after.text, mask))),
  );
}

function editedLines({ unit, entry, past }: Sighting): { came: Line[]; went: Line[] } {
  const delta = deltaIn(unit);
  const among = (lines: readonly Line[] | undefined, kind: "came" | "went") => {
    const hashes = eventsSince(entry, kind, past?.clock ?? 0);
    return hashes.size ? (lines ?? []).filter(({ text }) => hashes.has(lineHash(text))) : [];
  };
  return { came: among(delta?.removed, "came"), went: among(delta?.added, "went") };
}

/** A task that owns some lines answers for those alone: the rest of the file is another's business. */
function sharedFile(sighting: Sighting): Tampering | null {
  const { unit, entry, past } = sighting;
  if (!unit.text || !past || (entry?.edited ?? 0) <= (past.clock ?? 0)) return null;
  if (unit.text.before === "" && unit.module.family === "edit") return plain("removed or emptied", null);
  const { came, went } = editedLines(sighting);
  if (came.length + went.length > 0) return described(sighting, came, went);
  const gone = eventsSince(entry, "went", past.clock ?? 0);
  const lost = hashesIn(past.own ?? "").some((hash) => gone.has(hash));
  return lost ? plain("edited", "a line that this task had written is gone") : null;
}

function described({ unit }: Sighting, came: readonly Line[], went: readonly Line[]): Tampering {
  const brought = new Set(came);
  const taken = new Set(went);
  const swap = deltaIn(unit)?.pairs.find(
    ({ before, after }) => before && after && brought.has(before) && taken.has(after),
  );
  const first =
    swap?.before && swap.after
      ? became(swap.after.text, swap.before.text)
      : came[0]
        ? `it gained ${code(came[0].text)}`
        : `it lost ${code(went[0]?.text ?? "")}`;
  const more = Math.max(came.length, went.length) - 1;
  const shown = (came.length ? came : went).slice(0, 200).map(({ text }) => text.slice(0, 2000));
  return {
    verb: "edited",
    detail: more > 0 ? `${first}, and ${counted(more, "more line")} moved` : first,
    essence: `${came.length ? "+" : "-"}${shown.join("\n")}`,
    came,
    went,
  };
}

const attribute = /^(mode|owner|group|state|src)$/;

/** The attributes or fields that the host has once the unit matches, as `name: value` lines. */
export function leftBy({ data, diffs, module }: Unit): string | undefined {
  if (module.family === "whole" || module.family === "path") {
    const state = data.state === "hard" ? "file" : stringOf(data.state);
    if (!state) return undefined;
    if (state === "link") return `state: link\nsrc: ${stringOf(data.src) ?? ""}`;
    return data.mode
      ? `state: ${state}\nmode: ${data.mode}\nowner: ${data.uid}\ngroup: ${data.gid}`
      : `state: ${state}`;
  }
  const lines = diffs.fields.slice(0, 30).map(({ name, after }) => `${name}: ${brief(after)}`);
  return lines.length ? lines.join("\n") : undefined;
}

const brief = (value: string | null) =>
  value === null ? "unset" : value.length > 100 || value.includes("\n") ? lineHash(value) : value;

function mayHaveSet(write: Write, name: string, found: string, past: UnitMemory | undefined): boolean {
  if (valuesIn(write.left, name)[0] === found) return true;
  // What a command or a symbolic mode left is unknown; but one that has run beside an ok result does no harm.
  const unknown = write.scope === "opaque" || (write.tree && name === "mode" && /^mode: \D/m.test(write.claims));
  return Boolean(unknown) && (past?.restless === 1 || write.verdict === "intended");
}

function changedFields({ unit, past }: Sighting, writes: readonly Write[]): Tampering | null {
  const onFile = unit.module.family === "whole" || unit.module.family === "path";
  const missing = unit.diffs.fields.find(({ name, before }) => name === "state" && before === "absent");
  for (const { name, before } of missing ? [missing] : unit.diffs.fields) {
    const [left] = valuesIn(past?.left, name);
    const found = before === "hard" ? "file" : brief(before);
    if (!left || left === found || (onFile && !attribute.test(name))) continue;
    // An attribute that the task did not set until now was nobody's to keep.
    if (onFile && name !== "state" && past?.asked !== undefined && valuesIn(past.asked, name).length === 0) continue;
    if (writes.some((write) => mayHaveSet(write, name, found, past))) continue;
    if (missing) return plain("removed", null);
    return plain("changed", `its ${code(name)} went from ${code(left)} to ${code(before ?? "unset")}`);
  }
  return null;
}

function missingPackages({ unit, past }: Sighting): Tampering | null {
  if (/^state: (absent|removed|forcereinstall)$/m.test(past?.asked ?? "")) return null;
  const had = new Set(valuesIn(past?.asked, "name").map(bareName));
  const missing = newlyInstalled(unit).filter((name) => had.has(name));
  return missing.length ? plain("changed", `${code(missing.join(", "))} had been removed`) : null;
}

function changedAccount({ unit, past, predicted }: Sighting): Tampering | null {
  const { data } = unit;
  // Only an account that the module has just created comes back with `system` and without `append`.
  const created = predicted ? !("name" in data) && !data.censored : "system" in data && !("append" in data);
  if (created && data.state !== "absent" && valuesIn(past?.asked, "state")[0] === "present")
    return plain("removed", null);
  if (!predicted || (unit.asked?.shape !== echoed && !unit.args)) return null;
  for (const name of ["shell", "home", "comment"]) {
    const [left] = valuesIn(past?.asked, name);
    const found = stringOf(data[name]);
    if (left && found && left !== found && found !== unit.args?.[name]) {
      return plain("changed", `its ${name} went from ${code(left)} to ${code(found)}`);
    }
  }
  return null;
}
