// Takes the time out of comments. Anywhere else something may read it, which is for a person to know.
import { filtersIn, jinjaIn, lookupAt, referencesIn, type Tag, valueEnd, withTagsAs } from "../../text/jinja.ts";
import {
  leadOf,
  type Reached,
  type Spot,
  type Steadying,
  type Steadyings,
  spotsIn,
  type Use,
  usesOfLocal,
} from "../reach.ts";
import { type Neighbour, placeOf, type Site, type Splice, unitsIn } from "../site.ts";

const clockVariable = /^(ansible_date_time|template_run_date|template_mtime)$/;
const printsTime = /^(\S*\/)?date\b[^|;&]*$/;
const notTheTime = /^tz/;

/** The first token of each value in a tag that reads the clock. */
function clocksIn(tag: Tag, timesRegistered: ReadonlySet<unknown>): number[] {
  const named = referencesIn(tag).filter((reference) => {
    const { name, keys, first } = reference;
    const lookup = lookupAt(tag, reference);
    if (lookup) return lookup.plugin === "pipe" && printsTime.test(lookup.term ?? "");
    if (keys.some((key) => notTheTime.test(key))) return false;
    if (name === "ansible_facts") return keys[0] === "date_time";
    return (
      clockVariable.test(name) || timesRegistered.has(name) || (name === "now" && tag.tokens[first + 1]?.text === "(")
    );
  });
  // Given a number of seconds, `strftime` formats that and not the present.
  const formatted = filtersIn(tag).filter(({ name, args, bar }) => {
    const isOfNow = (args ?? []).every(([first]) => first?.text === "utc" || clockVariable.test(first?.text ?? ""));
    return name === "strftime" && isOfNow && tag.tokens[bar - 1]?.kind === "string";
  });
  const starts = [...named.map(({ first }) => first), ...formatted.map(({ bar }) => bar - 1)];
  return starts.filter((start) => !starts.some((other) => other < start && valueEnd(tag.tokens, other) >= start));
}

const commentLead = /^\s*(#(?!include|define|if|pragma|!)|;|\/\/|--\s|%\s|!\s|"\s|rem\s|dnl\s)|\s(#|\/\/)\s/i;
const commentBrackets = [
  ["<!--", "-->"],
  ["/*", "*/"],
] as const;

function isInComment(spot: Spot): boolean {
  const { reached, tag } = spot;
  if (filtersIn(tag).some(({ name }) => name === "comment")) return true;
  const printed = (text: string) => withTagsAs(text, ({ kind }) => (kind === "output" ? "x" : ""));
  // Behind `key=`, a line break is written `\n`.
  const before = printed(reached.text.value.slice(0, tag.from)).replaceAll("\\n", "\n");
  // The `/*` of a wildcard follows a path.
  const opened = (bracket: string) => ` ${before}`.replace(/\s/g, " ").lastIndexOf(` ${bracket}`);
  return (
    commentLead.test(before.slice(before.lastIndexOf("\n") + 1)) ||
    commentBrackets.some(([open, close]) => opened(open) > before.lastIndexOf(close))
  );
}

/** The words and signs that only lead up to a time, or follow one. */
const leadIn = /(?:[ \t]*[:,=@-])?(?:[ \t]+(?:on|at|as of)\b:?)?[ \t]*$|T$/;
const zone = /^[ \t]?(?:UTC|GMT|Z)\b/;

function withoutTag(spot: Spot): Splice {
  const { reached, tag } = spot;
  const { value } = reached.text;
  const previous = reached.tags[reached.tags.indexOf(tag) - 1];
  const lead = leadOf(spot).slice(Math.max(0, leadOf(spot).length - (tag.from - (previous?.to ?? 0))));
  const bracketed = /[([]$/.test(lead) && /[)\]]/.test(value[tag.to] ?? "");
  // Dashes may be what makes the line a comment.
  const pattern = /--\s*$/.test(lead) ? /[ \t]*$/ : leadIn;
  const before = bracketed ? /[ \t]*.$/.exec(lead) : pattern.exec(lead);
  const after = bracketed ? 1 : (zone.exec(value.slice(tag.to, tag.to + 5))?.[0].length ?? 0);
  return { from: tag.from - (before?.[0].length ?? 0), to: tag.to + after, text: "" };
}

/** Null where the time is worked into something else. */
function removalOf(site: Site, use: Use): Splice | null {
  const { tag, first } = use;
  const { tokens } = tag;
  const last = valueEnd(tokens, first);
  if (tag.kind !== "output") return null;
  // A pattern finds the line by the words before the time.
  const isSought = site.task.argument("regexp", "regex", "search_string") !== undefined;
  if (first === 0 && last === tokens.length - 1)
    return isSought ? { from: tag.from, to: tag.to, text: "" } : withoutTag(use);
  const joins = (index: number) => /^[~+]$/.test(tokens[index]?.text ?? "");
  if (joins(first - 1)) return { from: tokens[first - 2]?.to ?? 0, to: tokens[last]?.to ?? 0, text: "" };
  return joins(last + 1) ? { from: tokens[first]?.from ?? 0, to: tokens[last + 2]?.from ?? 0, text: "" } : null;
}

/** Its value has no words of its own that a comment would lose with it. */
const isOnlyTime = ({ text }: Reached) => !/\p{L}{2}/u.test(withTagsAs(text.value, () => " ").replace(/UTC|GMT/, ""));

/** In a file as it is saved, a comment may start behind a key or a quote. */
function isOnlyUsedInComments(site: Site, variable: string): boolean {
  return site.filesMentioning(variable).every(({ value }) =>
    jinjaIn(value)
      .filter((tag) => referencesIn(tag).some(({ name }) => name === variable))
      .every((tag) => {
        const lead = value.slice(value.lastIndexOf("\n", tag.from) + 1, tag.from);
        return /(^|[\s"']|\\n)(#|;|\/\/|<!--|\/\*)/.test(lead) || filtersIn(tag).some(({ name }) => name === "comment");
      }),
  );
}

/** Null unless every place that shows this time is a comment. */
function removalsFor(site: Site, use: Use, seen: readonly Tag[] = []): Steadying[] | null {
  const { reached, tag } = use;
  if (seen.includes(tag)) return [];
  const throughUses = (uses: readonly Use[]) => {
    const all = uses.map((each) => removalsFor(site, each, [...seen, tag]));
    return all.includes(null) ? null : all.flatMap((each) => each ?? []);
  };
  if (tag.tokens[0]?.text === "set") return throughUses(usesOfLocal(use));
  const { variable } = reached;
  if (!isInComment(use)) {
    if (!variable) return null;
    if (isOnlyTime(reached)) return throughUses(reached.uses);
    if (!reached.uses.every(isInComment) || !isOnlyUsedInComments(site, variable)) return null;
  }
  const splice = removalOf(site, use);
  return (
    splice && [{ reached, splice, summary: `Takes the time out of the comment at ${placeOf(reached.text, tag.from)}.` }]
  );
}

export function timeStamps(site: Site, reach: readonly Reached[]): Steadyings {
  const asksTheTime = ({ results }: Neighbour) =>
    unitsIn(results).some((unit) => printsTime.test(unit.module.commandLine(unit) ?? ""));
  const timesRegistered = new Set(
    site.earlier.filter(asksTheTime).map((each) => each.source()?.keyword("register")?.value),
  );
  const clocks = spotsIn(reach).flatMap((spot) =>
    clocksIn(spot.tag, timesRegistered).map((first) => ({ ...spot, first })),
  );
  const found = clocks.map((clock) => ({
    place: placeOf(clock.reached.text, clock.tag.from),
    steps: removalsFor(site, clock),
  }));
  return {
    steps: found.flatMap(({ steps }) => steps ?? []),
    choices: found.flatMap(({ place, steps }) =>
      steps
        ? []
        : `The time from ${place} is not only in a comment. Take it out if nothing reads it, or give a fixed one.`,
    ),
  };
}

/** Ansible fills these codes in with the template's modification time, which each new checkout has anew. */
export function timeInManagedText(site: Site, reach: readonly Reached[]): Steadying[] {
  const isUsed = spotsIn(reach).some(({ tag }) => referencesIn(tag).some(({ name }) => name === "ansible_managed"));
  const text = isUsed ? site.managedText() : undefined;
  if (!text) return [];
  const reached = { text, tags: [], variable: undefined, uses: [], isArgument: false };
  return [...text.value.matchAll(/(?:\s+(?:on|at))?\s*%[a-z](?:[-/:., T]*%[a-z])*/gi)].map(({ 0: codes, index }) => ({
    reached,
    splice: { from: index, to: index + codes.length, text: "" },
    summary: `Takes the time out of \`ansible_managed\` in ${text.file}.`,
  }));
}
