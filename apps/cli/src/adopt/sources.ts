// Adopts an edit in the place where its text is written: a template, an argument, an item of a loop or a variable.
import { createHash } from "node:crypto";
import { CannotEdit, newlineOf, type Splice } from "../checkout/edit.ts";
import { refuseInstalled } from "../checkout/origin.ts";
import type { Written } from "../checkout/source-text.ts";
import { definitionsOf } from "../checkout/variables.ts";
import { YamlValue } from "../checkout/yaml-value.ts";
import { inventoryGuards, itemGuards, repeatGuards } from "./guards.ts";
import { setHostVariable } from "./host-variables.ts";
import { expressionsIn, expressionsInData } from "./readers.ts";
import type { Site } from "./site.ts";
import { adoptText, looksLikeJinja, type TextEdit, UNKNOWN } from "./text/adopt-text.ts";
import type { CarriedValue } from "./text/carried-values.ts";
import { narrowed } from "./text/hunks.ts";
import { usualTrimming } from "./text/template-tree.ts";
import { setVariable } from "./variables.ts";

/** Where a text is written. */
interface Place {
  readonly file: string;
  /** Which of its several uses on the host is meant. None where it has just this one. */
  guards(): string[];
  /** Other runs of the task, or other tasks, read the same variables there. */
  readonly isShared: boolean;
  /** Where the text is a file's mode: the mode that the task wants now, in octal. */
  readonly mode?: string;
}

/** The part of the loop's item that an expression such as `item.port` names, if the items are written out. */
function itemValue(site: Site, path: string): Written | undefined {
  const [, ...keys] = path.split(".");
  const task = site.task();
  const list = task.keyword("loop") ?? task.keyword("with_items") ?? task.keyword("with_list");
  if (!site.loop || list?.items().length !== site.loop.items.length) return undefined;
  return keys.reduce<Written | undefined>((value, key) => value?.get(key), list.get(site.loop.index));
}

function carryInItem(site: Site, place: Place, source: string, { path, old, value, uses }: CarriedValue): void {
  const task = site.task();
  const expressions = [
    ...expressionsInData(task.node.value, true),
    ...(place.file === task.file ? [] : expressionsIn(source)),
  ];
  const spellings = expressions.flatMap((each) => each.replace(/\[['"](\w+)['"]\]/g, ".$1").match(/[\w.]+/g) ?? []);
  const readings = spellings.filter(
    (each) => each === path || path.startsWith(`${each}.`) || each.startsWith(`${path}.`),
  );
  if (
    !itemValue(site, path) ||
    typeof value === "object" ||
    typeof value === "boolean" ||
    site.isRepeated ||
    readings.length > uses
  )
    throw new CannotEdit(`\`${path}\` is not a value of its own in the task's loop`);
  const wanted = String(old).includes(UNKNOWN) ? undefined : String(old);
  const item = { file: task.file, guards: () => [], isShared: false, mode: place.mode };
  adoptValue(site, () => itemValue(site, path), item, { wanted, found: String(value) });
}

/** Answers the new source, having set any variables. */
function adoptSource(site: Site, place: Place, edit: TextEdit): string {
  const { draft, host, everywhere } = site;
  const obstacles: string[] = [];
  function carry(carried: CarriedValue): boolean {
    const { path, value } = carried;
    const outcome = draft.atomically(() => {
      if (path.split(".")[0] === site.loop?.variable) return carryInItem(site, place, edit.source, carried);
      if (path.includes(".")) throw new CannotEdit(`\`${path}\` is only a part of a variable`);
      if (place.isShared) throw new CannotEdit(`\`${path}\` also goes into other files`);
      const asGiven = place.mode && typeof value === "number" ? String(value) : value;
      setVariable(site, { ...carried, name: path, file: place.file, value: asGiven });
    });
    if (outcome instanceof CannotEdit) obstacles.push(outcome.message.replace(/\.$/, ""));
    return !(outcome instanceof CannotEdit);
  }
  function keepInert(text: string): string {
    if (everywhere)
      throw new CannotEdit(
        "An edited line looks like Jinja. Without --all-hosts it goes into host_vars, where it is never rendered.",
      );
    const name = `adopted_line_${createHash("sha256").update(text).digest("hex").slice(0, 8)}`;
    site.note(
      `A line looks like Jinja, so it is in ${setHostVariable(draft, site.home, host, name, text)} as \`${name}\`, never to be rendered.`,
    );
    return name;
  }

  const source = adoptText(edit, {
    host,
    everywhere,
    carry,
    keepInert,
    guards: [...inventoryGuards(site), ...place.guards()],
  });
  if (source === edit.source) return source;
  const why = obstacles.length > 0 ? ` No variable was set for that, since ${obstacles.join(", and ")}.` : "";
  try {
    refuseInstalled(draft, place.file);
  } catch (error) {
    throw error instanceof CannotEdit
      ? new CannotEdit(`${error.message}${why || " No variable of it carries the edit."}`)
      : error;
  }
  site.note(
    `${everywhere ? `Edited ${place.file}` : `${place.file} now gives this host the edit, by its name`}.${why}`,
  );
  return source;
}

/** It ends within a line, where a block of YAML has neither ended nor has indentation to come. */
function changeOf(old: string, now: string): Splice {
  const kept = Number(old.endsWith("\n") && now.endsWith("\n"));
  const { from, to, text } = narrowed(old, { from: 0, to: old.length - kept, text: now.slice(0, now.length - kept) });
  const more = old[to - 1] === "\n" ? (/^\n*./.exec(old.slice(to))?.[0] ?? "") : "";
  return { from, to: to + more.length, text: text + more };
}

/** Jinja reads every line break as `\n`. New lines end as the file's own do. */
export function adoptTemplate(site: Site, place: Place, edit: Omit<TextEdit, "source">, headerLength: number): void {
  const text = site.draft.read(place.file) ?? "";
  const body = text.slice(headerLength);
  const source = body.replaceAll("\r\n", "\n");
  const { from, to, text: replacement } = changeOf(source, adoptSource(site, place, { ...edit, source }));
  const inFile = (offset: number) => {
    let at = headerLength;
    for (let passed = 0; passed < offset; passed++) at += text.startsWith("\r\n", at) ? 2 : 1;
    return at;
  };
  site.draft.apply([
    { file: place.file, from: inFile(from), to: inFile(to), text: replacement.replaceAll("\n", newlineOf(text)) },
  ]);
}

/**
 * Before ansible-core 2.19, rendered text that reads as a list or a mapping is turned into one. A word in front keeps
 * that from happening within `set`, and `string` afterwards.
 */
const [AS_TEXT, END_AS_TEXT] = ["{% set adopted %}text:\n", "{% endset %}{{ adopted[6:] | string }}"];
const readsAsData = (text: string) => /^(\{.*\}|\[\s*(["'[{\d-].*)?\])\s*$/s.test(text);

/** `{{ settings }}` alone is meant to be a mapping, where it is one. */
const isText = (source: string) => !/^\{\{(?:(?!\}\}|to_\w*json).)*\}\}$/s.test(source);

/** YAML reads `0644` as 420. A variable alone stays that number, but in a branch it would be printed, and read as `0420`. */
function withModeInOctal(site: Site, source: string, edited: string): string {
  const [, name] = /^\{\{\s*(\w+)\s*\}\}$/.exec(source) ?? [];
  const mayBeNumber = (values: unknown[]) => values.length === 0 || values.some((value) => typeof value === "number");
  if (!name || !mayBeNumber(definitionsOf(site.draft, name, site.task()).map(({ written }) => written.value)))
    return edited;
  return edited.replace(source, () => `{{ '0%o' | format(${name}) if ${name} is number else ${name} }}`);
}

type Texts = Pick<TextEdit, "wanted" | "found">;

/** `written` finds the value anew after each edit. */
function adoptValue(site: Site, written: () => Written | undefined, place: Place, { wanted, found }: Texts): void {
  const first = written();
  const isLiteral = first instanceof YamlValue && (first.isVaulted || first.isUnsafe);
  const isScalar = typeof first?.value === "number" || (typeof first?.value === "boolean" && wanted !== undefined);
  const whole = isScalar ? (place.mode ?? wanted ?? String(first.value)) : first?.value;
  if (!first || isLiteral || typeof whole !== "string")
    throw new CannotEdit(
      `The value at ${place.file}:${first?.line ?? site.task().line} is not text that can be edited.`,
    );
  const isWrapped = whole.startsWith(AS_TEXT) && whole.trimEnd().endsWith(END_AS_TEXT);
  const source = isWrapped ? whole.slice(AS_TEXT.length, whole.lastIndexOf(END_AS_TEXT)) : whole;
  const branched = adoptSource(site, place, { source, wanted, found, trimming: usualTrimming });
  if (branched === source) return;

  const edited = place.mode ? withModeInOctal(site, source, branched) : branched;
  const wraps = isWrapped || (looksLikeJinja(edited) && isText(source) && [wanted ?? "", found].some(readsAsData));
  const lastBreak = whole.endsWith("\n") && found.endsWith("\n") ? "\n" : "";
  const value = wraps ? `${AS_TEXT}${edited}${END_AS_TEXT}${lastBreak}` : edited;
  const current = written() ?? first;
  // In place, a block of text keeps its style.
  const text = current instanceof YamlValue ? current.text : null;
  site.draft.apply(text ? text.edit([changeOf(text.value, value)]) : current.set(value));
}

/** The first that the task has of an argument's names. */
export function adoptArgument(site: Site, names: readonly string[], texts: Texts, mode?: string): void {
  if (!site.task().argument(...names)) throw new CannotEdit(`The task does not give \`${names[0]}\` itself.`);
  const isShared = site.isRepeated || (site.loop?.items.length ?? 0) > 1;
  const guards = () => [...repeatGuards(site), ...itemGuards(site)];
  adoptValue(site, () => site.task().argument(...names), { file: site.task().file, guards, isShared, mode }, texts);
}
