import type { Case } from "../../evidence/case.ts";
import { correctionsOf, touchesContent, unusualCorrections } from "../../evidence/corrections.ts";
import { capitalised, changedApplies, neverOk, subject } from "../../evidence/sighting.ts";
import { became, clip, code } from "../../text/wording.ts";
import { recurses } from "../../units/claims.ts";
import { deltaIn } from "../../units/unit.ts";
import { argumentsOf, type Cause, repeats, snippet } from "../cause.ts";
import page from "./page.md?raw";
import { meansTheSame } from "./spelling.ts";

/** The host gives back what the task wrote in other words, and has always done so. */
export function respelledOnly(change: Case): boolean {
  const { text, diffs, module } = change.unit;
  if (!repeats(change) || !neverOk(change) || change.request.kind === "volatile" || change.request.kind === "reordered")
    return false;
  if (!text) return diffs.fields.length > 0 && diffs.fields.every(({ before, after }) => meansTheSame(before, after));
  // In a file, case and order can matter.
  const bare = (side: string) =>
    side
      .replace(/[ \t\r]+/g, " ")
      .replaceAll(" \n", "\n")
      .trimEnd();
  if (module.family === "whole" || module.family === "edit") return bare(text.before) === bare(text.after);
  return (
    deltaIn(change.unit)?.pairs.every(({ before, after }) => meansTheSame(before?.text ?? null, after?.text ?? null)) ??
    false
  );
}

/** The two spellings: the host's, then the task's. */
function spellings({ unit }: Case): [string, string] | null {
  const [field] = unit.diffs.fields;
  const pair = deltaIn(unit)?.pairs[0];
  if (pair?.before && pair.after) return [pair.before.text, pair.after.text];
  return field ? [`${field.name}: ${field.before}`, `${field.name}: ${field.after}`] : null;
}

function resendsLines(change: Case): boolean {
  const { unit, past } = change;
  const sends = /_config$/.test(unit.module.name) && correctionsOf(unit).length > 0;
  return sends && neverOk(change) && past?.matched !== undefined && unusualCorrections(change).length === 0;
}

function fixesAttributes(change: Case): boolean {
  const lines = correctionsOf(change.unit);
  if (change.unit.module.name !== "synchronize" || lines.length === 0 || lines.some(touchesContent)) return false;
  // rsync sends a file whose time differs, and a hand edit of the same length looks no different.
  const unusual = unusualCorrections(change).filter((line) => !/^\.[dL]\.\.t\.+ /.test(line));
  const folderTimes = lines.every((line) => /^\.[dL]\.\.t\.+ /.test(line));
  const everywhere = change.peers.tally(change.unit).ok === 0 && change.peers.askingFor(unusual[0] ?? "") > 1;
  return folderTimes || (neverOk(change) && (unusual.length === 0 || everywhere));
}

const recursesInVain = (change: Case) =>
  recurses(change.unit) &&
  change.unit.diffs.fields.length === 0 &&
  neverOk(change) &&
  (changedApplies(change) >= 3 || change.context.repeat === true);

export const moduleMismatch: Cause = {
  id: "module-mismatch",
  page,
  explain(change) {
    if (!repeats(change)) return null;
    const what = subject(change);
    const [line = ""] = correctionsOf(change.unit).slice(-1);
    if (respelledOnly(change)) {
      const both = spellings(change);
      return `The task keeps making the same correction to ${what}, which differs only in ${both ? `spelling: ${became(...both)}` : "white space"}.`;
    }
    if (resendsLines(change)) return `${code(line)} is sent on every run, because the device shows it in other words.`;
    if (fixesAttributes(change))
      return `\`synchronize\` only set times, owners or modes in ${what}, and no content differs: ${code(line)}.`;
    if (!recursesInVain(change) || change.past?.matched === undefined) return null;
    return `${capitalised(what)} never settles under \`recurse\`, as happens when a symbolic link in it cannot take the mode or owner.`;
  },
  advise(change) {
    const [line] = correctionsOf(change.unit).slice(-1);
    const both = spellings(change);
    const offendingLine = line ?? both?.[1];
    const shown = { offendingLine: offendingLine === undefined ? null : clip(offendingLine, 500) };
    if (change.unit.module.name === "synchronize") {
      const args = {
        ...argumentsOf(change, "src", "dest", "delete"),
        archive: false,
        recursive: true,
        links: true,
        checksum: true,
      };
      return {
        fix: "Compare by content, and stop copying times and owners from the checkout.",
        snippet: snippet(change, args),
        ...shown,
      };
    }
    if (recursesInVain(change)) {
      const args = {
        path: change.unit.target?.name,
        ...argumentsOf(change, "state", "mode", "owner", "group", "recurse"),
        follow: false,
      };
      return {
        fix: "Do not follow links, or set the attributes on the regular files alone, with `find` and a loop.",
        snippet: snippet(change, args),
      };
    }
    if (line !== undefined)
      return {
        fix: "Write each line exactly as `show running-config` prints it: no abbreviations, and no defaults.",
        ...shown,
      };
    return {
      fix: both
        ? `Spell it as the host does: ${code(both[0])}.`
        : "Match the white space and the final newline that the host keeps.",
      ...shown,
    };
  },
};
