import { objectOf } from "@driftsift/ansible";
import { type Description, type Output, windows } from "../module.ts";
import { distinct, named, scopeOf } from "../naming.ts";
import { namedTarget, type Target } from "../target.ts";
import { stringOf } from "../values.ts";

/** Windows ignores the case of a name. */
function caseless(kind: string, given: string, part: string | null): Target | null {
  const target = namedTarget(kind, distinct(given.toLowerCase()), part);
  return target && { ...target, name: distinct(given) };
}

function valueOrKey({ args }: Output): Target | null {
  const key = stringOf(args?.path)?.replace(/\\$/, "");
  if (!key) return null;
  return caseless("registry", stringOf(args?.name) ? `${key}\\${args?.name}` : key, scopeOf(args, ["hive"]));
}

function variables({ data, args }: Output): Target | null {
  const names = stringOf(args?.name) ?? Object.keys(objectOf(args?.variables ?? data.values)).join(", ");
  return caseless("win_environment", names, scopeOf(args, ["level"]));
}

export default [
  { names: windows("win_regedit"), comparesFirst: true, target: valueOrKey },
  { names: windows("win_environment"), comparesFirst: true, target: variables },
  { names: windows("win_path"), comparesFirst: true, target: named({ by: ["name"], apart: ["scope", "elements"] }) },
] satisfies Description[];
