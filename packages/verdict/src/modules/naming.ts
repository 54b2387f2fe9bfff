import type { Json, JsonObject } from "@driftsift/ansible";
import { digestOf } from "../text/hash.ts";
import { clip } from "../text/wording.ts";
import type { Behaviour } from "./module.ts";
import { namedTarget } from "./target.ts";
import { textOf } from "./values.ts";

/** Leaves room for a digest within the length at which a target is cut. */
const longestName = 240;

/** Two long names that begin alike stay two names. */
export const distinct = (text: string) =>
  text.length > longestName ? `${clip(text, longestName)} ${digestOf(text)}` : text;

/** A list of one reads as its entry, since modules have come to take lists where they took a single name. */
export const listed = (value: Json | undefined) =>
  Array.isArray(value) ? value.map(textOf).toSorted().join(", ") : textOf(value || null);

const firstOf = (source: JsonObject, names: readonly string[]) =>
  names.map((name) => listed(source[name])).find(Boolean) ?? "";

/** `name=value` for each of these that is set. */
export function scopeOf(args: JsonObject | null, names: readonly string[]): string | null {
  const set = names.filter((name) => listed(args?.[name]));
  return distinct(set.map((name) => `${name}=${listed(args?.[name])} `).join("")) || null;
}

interface Naming {
  /** The arguments that name the thing. The first that is set counts. */
  readonly by: readonly string[];
  /** Two things of one name are different things where these differ. */
  readonly apart?: readonly string[] | ((args: JsonObject) => readonly string[]);
  /** Where a result without its arguments has the name. Left out if two things could then pass for opposites. */
  readonly echo?: string;
}

/** For a thing that is no file, whatever its arguments are called. */
export const named =
  ({ by, apart = [], echo }: Naming): Behaviour["target"] =>
  ({ data, args }, { shortName }) => {
    if (!args) return echo ? namedTarget(shortName, distinct(listed(data[echo]))) : null;
    const scope = scopeOf(args, typeof apart === "function" ? apart(args) : apart);
    return namedTarget(shortName, distinct(firstOf(args, by)), scope);
  };

/** For a setting of which a host has one, so that two tasks which give it different values meet. */
export const theOnly =
  (name: string): Behaviour["target"] =>
  () =>
    namedTarget("setting", name);
