import { type Filter, filtersIn, jinjaIn, unquoted } from "../../text/jinja.ts";
import { isInTemplateLoop, type Reached, type Spot, type Steadying, spotsIn, withArgument } from "../reach.ts";
import { placeOf, type Site } from "../site.ts";
import { labelOf } from "../volatile-content/seeds.ts";

/** Each scheme's longest salt. bcrypt takes exactly 22 characters, of which the last holds only two bits. */
const saltShapes: readonly (readonly [scheme: RegExp, shape: string])[] = [
  [/bcrypt|blowfish/, "[:21] ~ 'e'"],
  [/md5/, "[:8]"],
  [/^des/, "[:2]"],
  [/^/, "[:16]"],
];

const hasSalt = ({ args }: Filter) =>
  args?.some(([first, second], index) => (second?.text === "=" ? first?.text === "salt" : index === 1));

/**
 * One line may hash for many accounts, and a shared salt would show whose passwords are equal. The whole item is no
 * way to tell them apart: it holds the password, of which the salt would then be a quick hash.
 */
function accountOf({ task }: Site, spot: Spot): string[] {
  if (isInTemplateLoop(spot)) return ["loop.index"];
  const name = (spot.reached.isArgument && task.argument("name", "username")?.text?.value) || "";
  return jinjaIn(name)
    .filter(({ kind }) => kind === "output")
    .map(({ tokens }) => name.slice(tokens[0]?.from, tokens.at(-1)?.to))
    .map((expression) => (/^[\w.]+$/.test(expression) ? expression : `(${expression})`));
}

export function salts(site: Site, reach: readonly Reached[]): Steadying[] {
  return spotsIn(reach).flatMap((spot) =>
    filtersIn(spot.tag)
      .filter((filter) => filter.name === "password_hash" && !hasSalt(filter))
      .map((filter) => {
        const scheme = unquoted(filter.args?.[0]?.at(-1)) ?? "";
        const shape = saltShapes.find(([name]) => name.test(scheme))?.[1];
        const parts = ["inventory_hostname", `'${labelOf(spot, filter)}'`, ...accountOf(site, spot)];
        const salt = `((${parts.join(" ~ ")}) | hash('sha256'))${shape}`;
        return {
          reached: spot.reached,
          splice: withArgument(spot.tag, filter, `salt=${salt}`),
          summary: `Gives \`password_hash\` a salt that is fixed for each host, at ${placeOf(spot.reached.text, spot.tag.from)}.`,
          warning: "The hash is written once more, with the new salt. The password stays the same.",
        };
      }),
  );
}
