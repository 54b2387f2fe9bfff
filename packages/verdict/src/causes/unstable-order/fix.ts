// Sorts a list that comes in no fixed order. A list that has one is left alone, since its order may matter.
import { closerOf, filtersIn, lookupAt, referencesIn, valueEnd } from "../../text/jinja.ts";
import { feeds, movedLines, type Reached, type Spot, type Steadying, spotsIn } from "../reach.ts";
import { placeOf, type Site } from "../site.ts";

const setFilters = /^(union|intersect|difference|symmetric_difference)$/;
const unorderedFacts = /^(ansible_)?(interfaces|all_ipv[46]_addresses)$/;
/** After one of these, the order that came in no longer shows. */
const endsOrder = /^(sort|dictsort|length|count|min|max|sum|shuffle)$/;

const insertion = ({ reached, tag }: Spot, at: number, text: string): Steadying => ({
  reached,
  splice: { from: at, to: at, text },
  summary: `Sorts the list at ${placeOf(reached.text, tag.from)}.`,
});

const isSortedAfter = ({ tag }: Spot, index: number) =>
  filtersIn(tag).some(({ name, bar }) => bar > index && endsOrder.test(name));

/** Where a list without an order is made. */
function atSources(spot: Spot): Steadying[] {
  const { tag } = spot;
  const ofSets = filtersIn(tag).flatMap(({ name, last }) => (setFilters.test(name) ? last : []));
  const ofHost = referencesIn(tag).flatMap((reference) => {
    const { name, keys, first } = reference;
    if (name !== "lookup" && lookupAt(tag, reference)?.plugin === "fileglob") return closerOf(tag.tokens, first + 1);
    if (!unorderedFacts.test(name === "ansible_facts" ? keys.join(".") : name) || !name.startsWith("ansible_"))
      return [];
    return keys.length === 0 ? first : first + (tag.tokens[first + 1]?.text === "." ? 2 : 3);
  });
  const last = Math.max(...ofSets, ...ofHost);
  const token = tag.tokens[last];
  const isTest = /^(if|elif)$/.test(tag.tokens[0]?.text ?? "") || /^[.[]$/.test(tag.tokens[last + 1]?.text ?? "");
  return token && !isTest && !isSortedAfter(spot, last) ? [insertion(spot, token.to, " | sort")] : [];
}

/** Where a list of any origin is looped over or joined. */
function atUses(spot: Spot): Steadying[] {
  const { tokens } = spot.tag;
  if (isSortedAfter(spot, -1)) return [];
  if (tokens[0]?.text !== "for") {
    const joined = filtersIn(spot.tag).find(({ name }) => name === "join");
    return joined ? [insertion(spot, tokens[joined.bar - 1]?.to ?? 0, " | sort")] : [];
  }
  const first = tokens.findIndex(({ text }) => text === "in") + 1;
  const end = tokens.findIndex(({ text }, index) => index > first && /^(if|recursive)$/.test(text));
  const last = (end < 0 ? tokens.length : end) - 1;
  const [from = 0, to = 0] = [tokens[first]?.from, tokens[last]?.to];
  if (valueEnd(tokens, first) === last) return [insertion(spot, to, " | sort")];
  return [insertion(spot, from, "("), insertion(spot, to, ") | sort")];
}

/** From this release on, the filters for sets give their items in an order that differs from run to run. */
const setsLostTheirOrder = (version = "0") => version.localeCompare("2.16", "en", { numeric: true }) >= 0;

const wordsOf = (line: string) =>
  line
    .split(/[^\w./:@-]+/)
    .sort()
    .join(" ");

export interface Sorts {
  /** The diff shows these to come out in another order. */
  readonly shown: readonly Steadying[];
  /** What else could, each list for a try of its own. */
  readonly possible: readonly (readonly Steadying[])[];
}

/** `explained` are the tags that move for another reason. */
export function sorts(site: Site, reach: readonly Reached[], explained: readonly Spot[]): Sorts {
  const spots = spotsIn(reach);
  const moved = movedLines(site);
  if (!moved) return { shown: [], possible: [spots.flatMap(atSources)] };
  const reordered = moved
    .filter(({ line, before }) => before.some((each) => wordsOf(each) === wordsOf(line)))
    .map(({ line }) => line)
    .filter((line) => !explained.some((spot) => feeds(spot, [line])));
  const feeding = spots.filter((spot) => feeds(spot, reordered));
  const [sources, uses] = [feeding.flatMap(atSources), feeding.flatMap(atUses)];
  // A short list often comes out the same twice.
  const lucky = setsLostTheirOrder(site.ansibleVersion)
    ? spots.filter((spot) => !feeding.includes(spot)).flatMap(atSources)
    : [];
  return sources.length > 0 ? { shown: sources, possible: [lucky, uses] } : { shown: uses, possible: [lucky] };
}
