// Adopts an edit in the place where its text is written: a template, an argument, an item of a loop or a variable.
import { createHash } from "node:crypto";
import { CannotEdit, newlineOf, type Splice } from "../checkout/edit.ts";
import { refuseInstalled } from "../checkout/origin.ts";
import type { Written } from "../checkout/source-text.ts";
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
export interface Place {
  readonly file: string;
  /** Which of its several uses on the host is meant. None where it has just this one. */
  guards(): string[];
  /** Other runs of the task, or other tasks, read the same variables there. */
  readonly isShared: boolean;
  /** A number must stay a string, as a mode must. */
  readonly wantsText?: boolean;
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
  const item = { file: task.file, guards: () => [], isShared: false, wantsText: place.wantsText };
  adoptValue(site, () => itemValue(site, path), item, { wanted, found: String(value) });
}

/** Answers the new source, having set any variables. */
export function adoptSource(site: Site, place: Place, edit: TextEdit): string {
  const { draft, host, everywhere } = site;
  const obstacles: string[] = [];
  function carry(carried: CarriedValue): boolean {
    const { path, value } = carried;
    const outcome = draft.atomically(() => {
      if (path.split(".")[0] === site.loop?.variable) return carryInItem(site, place, edit.source, carried);
      if (path.includes(".")) throw new CannotEdit(`\`${path}\` is only a part of a variable`);
      if (place.isShared) throw new CannotEdit(`\`${path}\` also goes into other files`);
      const asGiven = place.wantsText && typeof value === "number" ? String(value) : value;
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

/** Short of the last line break, behind which a block of YAML has ended. */
function changeOf(old: string, now: string): Splice {
  const kept = Number(old.endsWith("\n") && now.endsWith("\n"));
  return narrowed(old, { from: 0, to: old.length - kept, text: now.slice(0, now.length - kept) });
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

/** `written` finds the value anew after each edit. `spelling` stands for a value that YAML reads as a number. */
export function adoptValue(
  site: Site,
  written: () => Written | undefined,
  place: Place,
  { wanted, found, spelling = wanted }: Pick<TextEdit, "wanted" | "found"> & { spelling?: string },
): void {
  const first = written();
  const isLiteral = first instanceof YamlValue && (first.isVaulted || first.isUnsafe);
  const whole = typeof first?.value === "number" ? (spelling ?? octalOrDecimal(first)) : first?.value;
  if (!first || isLiteral || typeof whole !== "string")
    throw new CannotEdit(
      `The value at ${place.file}:${first?.line ?? site.task().line} is not text that can be edited.`,
    );
  const isWrapped = whole.startsWith(AS_TEXT) && whole.trimEnd().endsWith(END_AS_TEXT);
  const source = isWrapped ? whole.slice(AS_TEXT.length, whole.lastIndexOf(END_AS_TEXT)) : whole;
  const edited = adoptSource(site, place, {
    source,
    wanted,
    found,
    trimming: usualTrimming,
  });
  if (edited === source) return;
  const wraps = isWrapped || (looksLikeJinja(edited) && !looksLikeJinja(source) && [source, found].some(readsAsData));
  const lastBreak = whole.endsWith("\n") && found.endsWith("\n") ? "\n" : "";
  const value = wraps ? `${AS_TEXT}${edited}${END_AS_TEXT}${lastBreak}` : edited;
  const current = written() ?? first;
  // In place, a block of text keeps its style.
  const text = current instanceof YamlValue ? current.text : null;
  site.draft.apply(text ? text.edit([changeOf(text.value, value)]) : current.set(value));
}

/** YAML reads `0644` as 420. */
function octalOrDecimal(written: Written): string {
  return (written instanceof YamlValue && written.spelling) || String(written.value);
}

/** The first that the task has of an argument's names. */
export function adoptArgument(
  site: Site,
  names: readonly string[],
  { wantsText, ...edit }: Parameters<typeof adoptValue>[3] & { wantsText?: boolean },
): void {
  if (!site.task().argument(...names)) throw new CannotEdit(`The task does not give \`${names[0]}\` itself.`);
  const isShared = site.isRepeated || (site.loop?.items.length ?? 0) > 1;
  const guards = () => [...repeatGuards(site), ...itemGuards(site)];
  adoptValue(site, () => site.task().argument(...names), { file: site.task().file, guards, isShared, wantsText }, edit);
}
