// Follows what a task asks for to where it is written: its arguments, its templates, and their variables in turn.
import { jinjaIn, lookupAt, type Reference, referencesIn, type Tag, unquoted } from "../text/jinja.ts";
import { linesOf } from "../text/lines.ts";
import { couldRenderAs } from "../text/rendering.ts";
import { changedUnits, type Fix, type Site, type SourceText, type Splice, type Written } from "./site.ts";

export interface Reached {
  readonly text: SourceText;
  readonly tags: readonly Tag[];
  /** The variable in whose value it stands. */
  readonly variable: string | undefined;
  /** Where other reached texts name that variable. */
  readonly uses: Use[];
  readonly isArgument: boolean;
}

/** A tag in a text. */
export interface Spot {
  readonly reached: Reached;
  readonly tag: Tag;
}

export type Use = Spot & Pick<Reference, "first">;

/** As deep as the keys lead, so that `app.port` does not reach the rest of `app`. */
function narrowed(written: Written, [key, ...rest]: readonly string[]): Written {
  const inner = key === undefined ? undefined : written.get(key);
  return inner ? narrowed(inner, rest) : written;
}

/** Jinja's statements that bring in another template. */
const namesTemplate = /^(?:include|extends|import|from)\b/;

export function reachOf(site: Site): Reached[] {
  const all = new Map<string, Reached>();
  const add = (text: SourceText, how: { variable?: string; use?: Use; isArgument?: true } = {}) => {
    const key = `${text.file} ${text.lineOf(0)} ${text.key} ${text.value}`;
    const { variable, use, isArgument = false } = how;
    const reached = all.get(key) ?? { text, tags: jinjaIn(text.value), variable, uses: [], isArgument };
    all.set(key, reached);
    if (use) reached.uses.push(use);
  };
  const { task } = site;
  const written = [...task.arguments().values()].flatMap((argument) => argument.texts());
  for (const text of [...written, ...(task.freeForm ? [task.freeForm] : [])]) add(text, { isArgument: true });
  for (const text of [...(task.loop?.texts() ?? []), ...site.templatesOf(task)]) add(text);
  // A map's iterator also visits what is added on the way.
  for (const reached of all.values()) {
    for (const tag of reached.tags) {
      const includes = tag.kind === "statement" && namesTemplate.test(tag.tokens[0]?.text ?? "");
      const names = [includes ? unquoted(tag.tokens[1]) : undefined];
      for (const reference of referencesIn(tag)) {
        const { name: variable, keys, first } = reference;
        const lookup = lookupAt(tag, reference);
        if (/template$/.test(lookup?.plugin ?? "")) names.push(lookup?.term);
        const texts = site.definitions(variable).flatMap((each) => narrowed(each, keys).texts());
        for (const text of texts) add(text, { variable, use: { reached, tag, first } });
      }
      for (const text of names.flatMap((name) => (name ? site.templatesNamed(name) : []))) add(text);
    }
  }
  return [...all.values()];
}

export const spotsIn = (reach: readonly Reached[]): Spot[] =>
  reach.flatMap((reached) => reached.tags.map((tag) => ({ reached, tag })));

/** What stands on a tag's line before it. */
export const leadOf = ({ reached, tag }: Spot): string =>
  reached.text.value.slice(reached.text.value.lastIndexOf("\n", tag.from) + 1, tag.from);

export function isInTemplateLoop({ reached, tag }: Spot): boolean {
  const count = (word: string) =>
    reached.tags.filter((each) => each.to <= tag.from && each.tokens[0]?.text === word).length;
  return count("for") > count("endfor");
}

/** The source lines whose output a tag decides: its own, and for a loop those of its body. */
function linesUnder(spot: Spot): string[] {
  const { reached, tag } = spot;
  let depth = 0;
  const last = reached.tags.slice(reached.tags.indexOf(tag)).find(({ kind, tokens: [word] }) => {
    if (kind === "statement") depth += word?.text === "for" ? 1 : word?.text === "endfor" ? -1 : 0;
    return depth <= 0;
  });
  const { value } = reached.text;
  const end = value.indexOf("\n", last?.to ?? tag.to);
  const lines = linesOf(value.slice(tag.from - leadOf(spot).length, end < 0 ? undefined : end));
  // A statement alone on its line prints nothing, yet would fit any line.
  return lines.filter((line) => !/^\s*\{%[^%]*%\}\s*$/.test(line));
}

/** Whether a tag has a part in one of these lines of output, directly or through variables. */
export function feeds(spot: Spot, lines: readonly string[], seen = new Set<Tag>()): boolean {
  if (seen.has(spot.tag) || lines.length === 0) return false;
  seen.add(spot.tag);
  const uses = [...spot.reached.uses, ...usesOfLocal(spot)];
  if (uses.length > 0) return uses.some((use) => feeds(use, lines, seen));
  // A module may put more around an argument, as in a line of a crontab.
  const pattern = (line: string) => (spot.reached.isArgument ? `{{ _ }}${line}{{ _ }}` : line);
  return linesUnder(spot).some((source) => lines.some((line) => couldRenderAs(pattern(source), line)));
}

/** For `{% set name = … %}`: where its text names that variable. */
export function usesOfLocal({ reached, tag: own }: Spot): Use[] {
  const [word, name] = own.tokens;
  if (own.kind !== "statement" || word?.text !== "set") return [];
  return reached.tags
    .filter((tag) => tag.from > own.from)
    .flatMap((tag) =>
      referencesIn(tag).flatMap(({ name: used, first }) => (used === name?.text ? { reached, tag, first } : [])),
    );
}

/** The lines that the task's diffs put where the host had another. Null without a diff. */
export function movedLines(site: Site): { line: string; before: readonly string[] }[] | null {
  const diffs = changedUnits(site).flatMap(({ diffs }) => diffs.texts);
  if (diffs.length === 0) return null;
  return diffs.flatMap((diff) => {
    const [before, after] = [linesOf(diff.before), linesOf(diff.after)];
    const had = new Set(before);
    const moved = after.filter((line, at) => (before.length === after.length ? line !== before[at] : !had.has(line)));
    return moved.map((line) => ({ line, before }));
  });
}

/** One splice towards a value that stays the same from run to run. */
export interface Steadying {
  readonly reached: Reached;
  readonly splice: Splice;
  readonly summary: string;
  readonly warning?: string;
}

export interface Steadyings {
  readonly steps: readonly Steadying[];
  readonly choices: readonly string[];
}

/** Adds `name=value` to a filter's arguments. */
export function withArgument(
  { tokens }: Tag,
  { last, args }: { last: number; args: readonly unknown[] | null },
  argument: string,
): Splice {
  const end = tokens[args ? last - 1 : last];
  const text = args ? (args.length > 0 && end?.text !== "," ? ", " : "") + argument : `(${argument})`;
  return { from: end?.to ?? 0, to: end?.to ?? 0, text };
}

export function fixOf(steps: readonly Steadying[], changesOnce: string): Fix {
  const sentences = (all: (string | undefined)[]) => [...new Set(all)].filter(Boolean).join(" ");
  const texts = [...new Set(steps.map(({ reached }) => reached))];
  return {
    summary: sentences(steps.map(({ summary }) => summary)),
    warning: sentences(steps.map(({ warning }) => warning)) || undefined,
    changesOnce,
    variables: [...new Set(texts.flatMap(({ variable }) => variable ?? []))],
    edits: () =>
      texts.flatMap((each) =>
        each.text.edit(steps.filter(({ reached }) => reached === each).map(({ splice }) => splice)),
      ),
  };
}
