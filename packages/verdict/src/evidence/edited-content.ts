import { eventsSince } from "../memory/ledger.ts";
import type { UnitMemory, Write } from "../memory/shapes.ts";
import { lineHash } from "../text/hash.ts";
import { hashesIn, type Line, linesOf } from "../text/lines.ts";
import { fits } from "../text/spans.ts";
import { became, code, counted } from "../text/wording.ts";
import { nothing } from "../units/diffs.ts";
import { deltaIn } from "../units/unit.ts";
import { inQuarrel } from "./rival.ts";
import type { Sighting } from "./sighting.ts";
import { type Tampering, tampered } from "./tampered.ts";

/** For a task that owns a whole file or checkout. */
export function inWholeFile(sighting: Sighting, writes: readonly Write[]): Tampering | null {
  const { unit, past, entry } = sighting;
  const { found } = unit;
  if (!past) return null;
  const copies = unit.module.name === "copy" || unit.module.name === "template";
  // With `force: false` it writes only a file that is missing.
  if (copies && unit.args?.force === false && !("path" in unit.data)) return tampered("removed or emptied", null);
  if (!found || !past.digest || isAccountedFor(found, past, sighting, writes)) return null;
  if (found === nothing) return tampered("removed or emptied", null);
  if (unit.module.name === "git") {
    return tampered("changed", `the checkout is at ${code(found.slice(0, 10))}, not ${code(past.digest.slice(0, 10))}`);
  }
  const delta = deltaIn(unit);
  if (!delta) return tampered("edited", "its checksum is not the one that Ansible left", found);
  const lines = editedLines(sighting);
  if (lines.came.length + lines.went.length > 0) {
    const edit = described(sighting, lines.came, lines.went);
    const masks = past.motions?.flatMap(({ volatile, mask }) => (volatile && mask ? [mask] : [])) ?? [];
    const onlyNoise = lines.went.length === 0 && lines.came.every(({ text }) => masks.some((mask) => fits(text, mask)));
    return onlyNoise ? { ...edit, detail: `${edit.detail}, by hand or by an apply that was not uploaded` } : edit;
  }
  const came = eventsSince(entry, "came", past.clock ?? 0);
  // The edit is in the file, but the task now asks for the same.
  const adopted = came.size ? linesOf(unit.text?.before ?? "").find((text) => came.has(lineHash(text))) : undefined;
  if (adopted !== undefined) return tampered("edited", `it holds ${code(adopted)}, which Ansible did not write`);
  if (delta.pairs.length === 0)
    return {
      ...tampered("edited", "its lines or line endings are arranged differently"),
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

/** Whether Ansible itself can have put there what the task found. */
function isAccountedFor(found: string, past: UnitMemory, sighting: Sighting, writes: readonly Write[]): boolean {
  const { unit, entry } = sighting;
  const { unrest, clock = 0 } = past;
  if (found === past.digest || found === past.shownDigest) return true;
  // An apply that nobody uploaded, or another host's turn at a delegated file, has put the wanted content there.
  if (found === unit.wanted || (unrest?.pending && found === unrest.wanted)) return true;
  // An archive or checkout that is put over it on every run leaves the same content each time, on every host.
  const overwritten = inQuarrel(sighting) && writes.some(({ tree, scope }) => tree && scope === "opaque");
  if (overwritten && (unrest?.found === found || unrest?.applies === 1)) return true;
  if (!writes.some(({ scope, tree }) => scope !== "state" && !tree) || (entry?.edited ?? 0) > clock) return false;
  if (entry?.digest === found && (entry.watched ?? 0) <= clock) return true;
  // After a write that showed no content, the same find as last time is all that can be checked.
  const comparable = unrest?.verdict === "noise" && unrest.found !== undefined && unrest.wanted === unit.wanted;
  return !comparable || unrest.found === found;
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
export function inSharedFile(sighting: Sighting): Tampering | null {
  const { unit, entry, past } = sighting;
  if (!unit.text || !past || (entry?.edited ?? 0) <= (past.clock ?? 0)) return null;
  if (unit.text.before === "" && unit.module.family === "edit") return tampered("removed or emptied", null);
  const { came, went } = editedLines(sighting);
  if (came.length + went.length > 0) return described(sighting, came, went);
  const gone = eventsSince(entry, "went", past.clock ?? 0);
  const lost = hashesIn(past.own ?? "").some((hash) => gone.has(hash));
  return lost ? tampered("edited", "a line that this task had written is gone") : null;
}

function described({ unit }: Sighting, came: readonly Line[], went: readonly Line[]): Tampering {
  const brought = new Set(came);
  const taken = new Set(went);
  const swap = deltaIn(unit)?.pairs.find(
    ({ before, after }) => before && after && brought.has(before) && taken.has(after),
  );
  const alone = came[0] ? `it gained ${code(came[0].text)}` : `it lost ${code(went[0]?.text ?? "")}`;
  const first = swap?.before && swap.after ? became(swap.after.text, swap.before.text) : alone;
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
