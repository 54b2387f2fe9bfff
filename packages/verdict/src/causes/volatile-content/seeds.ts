// Seeds what is drawn by chance, so that each host keeps its own value.
import { type Filter, filtersIn, lookupAt, referencesIn } from "../../text/jinja.ts";
import { isInTemplateLoop, leadOf, type Reached, type Spot, type Steadyings, spotsIn, withArgument } from "../reach.ts";
import { placeOf, type Site } from "../site.ts";

const draws = /^(random|random_mac|shuffle)$/;
const secretWord = /pass(?!ive|enger)|pwd?(?![a-z])|secret|token|nonce|salt|psk|credential|cookie|key(?![a-z])/i;

/** The names around a tag: the word before it, its key and its variable. */
function namesAround(spot: Spot): string[] {
  const { reached, tag } = spot;
  const assigned = tag.tokens[0]?.text === "set" ? tag.tokens[1]?.text : undefined;
  const word = /([A-Za-z][\w.-]*)\W*$/.exec(leadOf(spot).replace(/\{[{%].*?[}%]\}/g, ""))?.[1];
  return [assigned, word, reached.text.key, reached.variable].filter((name) => name !== undefined);
}

function isSecret(spot: Spot, seen: readonly Spot[] = []): boolean {
  if (seen.some(({ tag }) => tag === spot.tag)) return false;
  // A salt is stored beside its hash for all to see.
  const isSalt = filtersIn(spot.tag).some(({ name, args }) => name === "password_hash" && (args?.length ?? 0) > 1);
  if (isSalt) return false;
  const uses = spot.reached.uses;
  const named = namesAround(spot).some((name) => secretWord.test(uses.length > 0 ? name.replace(/salt/i, "") : name));
  return named || uses.some((use) => isSecret(use, [...seen, spot]));
}

/** Sets one draw apart from the host's others, which would else all come out the same. */
export function labelOf(spot: Spot, filter: Filter): string {
  const { text, tags } = spot.reached;
  const line = text.lineOf(spot.tag.from);
  const onLine = tags.filter(({ from }) => text.lineOf(from) === line);
  const earlier = onLine
    .slice(0, onLine.indexOf(spot.tag) + 1)
    .flatMap((tag) =>
      filtersIn(tag).filter(({ name, bar }) => name === filter.name && (tag !== spot.tag || bar < filter.bar)),
    );
  const name = (namesAround(spot)[0] ?? text.file.split("/").at(-1) ?? "").replace(/[^\w.-]/g, "");
  return [name, line, ...(earlier.length > 0 ? [earlier.length + 1] : [])].join("-");
}

function seedOf(site: Site, spot: Spot, filter: Filter): string {
  const loopVariable = String(site.task.keyword("loop_control")?.get("loop_var")?.value ?? "item");
  return [
    "inventory_hostname",
    ...(filter.name === "shuffle" ? [] : [`'${labelOf(spot, filter)}'`]),
    ...(isInTemplateLoop(spot) ? ["loop.index"] : []),
    ...(spot.reached.isArgument && site.task.loop ? [loopVariable] : []),
  ].join(" ~ ");
}

const hasSeed = ({ name, args }: Filter) =>
  args?.some(([first]) => first?.text === "seed") ||
  (args ?? []).filter(([, second]) => second?.text !== "=").length >= (name === "random" ? 3 : 1);

const generatesSecret = ({ tag }: Spot) =>
  referencesIn(tag).some((reference) => {
    const { plugin = "", term = "" } = lookupAt(tag, reference) ?? {};
    return plugin.startsWith("random_") || (plugin === "password" && term.startsWith("/dev/null"));
  });

export function seeds(site: Site, reach: readonly Reached[]): Steadyings {
  const spots = spotsIn(reach);
  const unseeded = spots.flatMap((spot) =>
    filtersIn(spot.tag).flatMap((filter) => (draws.test(filter.name) && !hasSeed(filter) ? { ...spot, filter } : [])),
  );
  const secrets = [...unseeded.filter((each) => isSecret(each)), ...spots.filter(generatesSecret)];
  return {
    steps: unseeded
      .filter((each) => !secrets.includes(each))
      .map(({ filter, ...spot }) => ({
        reached: spot.reached,
        splice: withArgument(spot.tag, filter, `seed=${seedOf(site, spot, filter)}`),
        summary: `Seeds \`${filter.name}\` with the host's name at ${placeOf(spot.reached.text, spot.tag.from)}.`,
      })),
    choices: secrets.map(
      ({ reached, tag }) =>
        `${placeOf(reached.text, tag.from)} makes what may be a secret anew in each run. A seed would let anyone work it out: generate it once, and keep it in a vault or with \`lookup('password', FILE)\`.`,
    ),
  };
}
