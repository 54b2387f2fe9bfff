// Spells a value as the host gives it back, in the one place where it is written.
import { deltaIn, type Unit } from "../../observe/unit.ts";
import { withTagsAs } from "../../text/jinja.ts";
import { couldRenderAs } from "../../text/rendering.ts";
import { meansTheSame } from "../../text/spelling.ts";
import { type Reached, reachOf } from "../reach.ts";
import {
  changedUnits,
  type Edit,
  placeOf,
  type Remedy,
  type Site,
  type SourceText,
  type Splice,
  type Written,
} from "../site.ts";

interface Respelling {
  readonly task: string;
  readonly host: string;
  /** The argument, where the diff is of fields. */
  readonly field?: string;
}

function respellingsIn(unit: Unit): Respelling[] {
  const fields = unit.diffs.fields.map(({ name, before, after }) => ({
    task: after ?? "",
    host: before ?? "",
    field: name,
  }));
  const lines = (deltaIn(unit)?.pairs ?? []).flatMap(({ before, after }) =>
    before && after ? { task: after.text, host: before.text } : [],
  );
  return [...fields, ...lines];
}

/** The splices that turn one line into the other, where both have the same words between their spaces. */
function paddingSplices(source: string, { task, host }: Respelling): Splice[] | null {
  // Tags hide what they print, so their own spaces are no gaps.
  const gapsOf = (line: string) => [...line.matchAll(/^[ \t]*|[ \t]+(?=\S)|(?<=\S)[ \t]*(?=\r?$)/g)];
  const [own, asked, kept] = [withTagsAs(source, ({ from, to }) => "x".repeat(to - from)), task, host].map(gapsOf);
  if (!own || !asked || !kept || asked.length !== kept.length) return null;
  const counterpart = (index: number) =>
    own.length === asked.length ? own[index] : index === asked.length - 1 ? own.at(-1) : own[index];
  const differing = asked.flatMap(([gap], index) =>
    gap === kept[index]?.[0] ? [] : { gap, at: counterpart(index), text: kept[index]?.[0] ?? "" },
  );
  if (differing.length === 0 || differing.some(({ gap, at }) => at?.[0] !== gap)) return null;
  return differing.map(({ gap, at, text }) => ({ from: at?.index ?? 0, to: (at?.index ?? 0) + gap.length, text }));
}

type Placed = { text: SourceText; splices: Splice[] };

function inLines(reach: readonly Reached[], respelling: Respelling): Placed[] {
  return reach.flatMap(({ text }) =>
    [...text.value.matchAll(/[^\r\n]+/g)].flatMap(({ 0: line, index }) => {
      const hasWords = withTagsAs(line, () => "").trim() !== "";
      if (!hasWords || !couldRenderAs(line, respelling.task)) return [];
      const whole = line === respelling.task ? [{ from: 0, to: line.length, text: respelling.host }] : null;
      const splices = whole ?? paddingSplices(line, respelling);
      return splices
        ? { text, splices: splices.map((each) => ({ ...each, from: each.from + index, to: each.to + index })) }
        : [];
    }),
  );
}

/** A value that stands whole somewhere in the line, such as a variable's. */
function inValues(reach: readonly Reached[], { task, host }: Respelling): Placed[] {
  return reach.flatMap(({ text, tags }) => {
    const at = tags.length === 0 && text.value !== "" ? task.indexOf(text.value) : -1;
    const [before, after] = [task.slice(0, at), task.slice(at + text.value.length)];
    if (at < 0 || !host.startsWith(before) || !host.endsWith(after)) return [];
    return {
      text,
      splices: [{ from: 0, to: text.value.length, text: host.slice(before.length, host.length - after.length) }],
    };
  });
}

/** What YAML does not read as text has no spelling to edit, and is set anew: the argument, or the variable that is all of it. */
function flagsAndNumbers(site: Site, { field = "", task }: Respelling): Written[] {
  // A module for settings names the setting in its diff, and takes it as `value`.
  const argument = site.task.argument(field, "value");
  const variable = /^\{\{\s*(\w+)\s*\}\}$/.exec(argument?.text?.value ?? "")?.[1];
  return (variable ? site.definitions(variable) : argument ? [argument] : []).filter(
    ({ value }) => (typeof value === "boolean" || typeof value === "number") && meansTheSame(String(value), task),
  );
}

/** What differs only at the very end of a file is no pair of lines. */
function atEndOfFile(site: Site, { text }: Unit): Placed[] {
  if (!text || text.before.trimEnd() !== text.after.trimEnd()) return [];
  const [kept, asked] = [text.before, text.after].map((side) => side.slice(side.trimEnd().length));
  const [source] = [...site.templatesOf(site.task), site.task.argument("content")?.text];
  if (!source || source.value.slice(source.value.trimEnd().length) !== asked) return [];
  return [
    { text: source, splices: [{ from: source.value.trimEnd().length, to: source.value.length, text: kept ?? "" }] },
  ];
}

export function spellAsHost(site: Site): Remedy {
  const reach = reachOf(site);
  const units = changedUnits(site);
  const ends = units.flatMap((unit) => atEndOfFile(site, unit));
  const respellings = ends.length > 0 ? [] : units.flatMap(respellingsIn);
  // Text from a host is never put where Ansible would run it, and a redacted one is not what the host has.
  if (respellings.some(({ task, host }) => !meansTheSame(task, host) || /\{[{%#]|\[redacted/.test(host)))
    return { fixes: [] };
  const edits: (() => Edit[])[] = [];
  const places = new Set<string>();
  const put = ({ text, splices }: Placed) => {
    edits.push(() => text.edit(splices));
    places.add(placeOf(text, splices[0]?.from ?? 0));
  };
  ends.forEach(put);
  for (const respelling of respellings) {
    const scalars = flagsAndNumbers(site, respelling);
    for (const written of scalars) {
      edits.push(() => written.set(respelling.host));
      places.add(`${written.file}:${written.line}`);
    }
    if (scalars.length > 0) continue;
    const lines = inLines(reach, respelling);
    const found = lines.length > 0 ? lines : inValues(reach, respelling);
    if (found.length === 0) return { fixes: [] };
    found.forEach(put);
  }
  const summary = `Spells it as the host does, at ${[...places].join(", ")}.`;
  return { fixes: edits.length > 0 ? [{ summary, edits: () => edits.flatMap((each) => each()) }] : [] };
}
