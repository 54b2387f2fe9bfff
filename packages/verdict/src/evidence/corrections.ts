import { lineHash } from "../text/hash.ts";
import { hashesIn, linesOf } from "../text/lines.ts";
import { stringOf, textOf } from "../units/json.ts";
import type { Unit } from "../units/unit.ts";
import type { Sighting } from "./sighting.ts";

const mostCorrections = 300;

/** What a module lists as done: the lines sent to a device, rsync's itemised files, tar's differences. */
export function correctionsOf({ data, module, diffs }: Unit): string[] {
  const sent = data.updates ?? data.commands;
  if (Array.isArray(sent)) return sent.slice(0, mostCorrections).map(textOf);
  if (module.name !== "synchronize" && module.name !== "unarchive") return [];
  const listing = diffs.prepared ?? (module.name === "synchronize" ? stringOf(data.msg) : null);
  return linesOf(listing ?? "")
    .filter(Boolean)
    .slice(0, mostCorrections);
}

export const correctionHashes = (unit: Unit) => correctionsOf(unit).map(lineHash).join("");

/** Corrections that it did not make last time. */
export function unusualCorrections({ unit, past }: Sighting): string[] {
  if (past?.unrest?.corrections === undefined) return [];
  const usual = new Set(hashesIn(past.unrest.corrections));
  return correctionsOf(unit).filter((line) => !usual.has(lineHash(line)));
}

/** An itemised line of rsync's or unzip's, or a complaint of tar's, that is about a file's content or existence. */
export const touchesContent = (line: string) =>
  /^\*deleting|^[<>ch][fdL](c|.s|\+)|Contents differ|Size differs|No such file/.test(line);
