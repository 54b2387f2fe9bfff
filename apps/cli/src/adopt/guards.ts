// Conditions that tell one run of a task on a host from the others: another inventory's, another item's.
import { objectOf } from "@driftsift/ansible";
import { CannotEdit } from "../checkout/edit.ts";
import { inventoryEnding } from "./inventory.ts";
import type { Site } from "./site.ts";
import { jinjaString } from "./text/host-test.ts";
import { isRedacted } from "./text/hunks.ts";
import { parseTemplate, usualTrimming } from "./text/template-tree.ts";

export function inventoryGuards({ home, everywhere }: Site): string[] {
  const ending = everywhere ? undefined : inventoryEnding(home);
  return ending ? [`inventory_file.endswith(${jinjaString(ending)})`] : [];
}

/** The simple values in an item, by the expression that gives each. */
function valuesIn(item: unknown, path: string, depth = 2): [string, unknown][] {
  if (typeof item !== "object" || item === null) return [[path, item]];
  const step = (key: string) =>
    Array.isArray(item)
      ? `[${key}]`
      : /^(?!(items|keys|values|get|copy|update|pop|clear)$)[A-Za-z]\w*$/.test(key)
        ? `.${key}`
        : `[${jinjaString(key)}]`;
  return depth === 0
    ? []
    : Object.entries(item).flatMap(([key, value]) => valuesIn(value, path + step(key), depth - 1));
}

export function itemGuards({ loop, outline }: Site): string[] {
  if (!loop || loop.items.length < 2) return [];
  const all = loop.items.map((item) => new Map(valuesIn(item, loop.variable)));
  const checkout = outline.tasks.find(({ isFinding }) => isFinding)?.playPath?.replace(/[^/]*$/, "");
  const usable = [...(all[loop.index] ?? [])].filter(
    ([path, value]) =>
      (typeof value === "number" || (typeof value === "string" && !isRedacted(value))) &&
      all.every((other, index) => index === loop.index || (other.has(path) && other.get(path) !== value)),
  );
  const isAwkward = ([, value]: [string, unknown]) => Number(/[^\w./ -]/.test(String(value)));
  const [[path, value] = []] = usable.sort((one, other) => isAwkward(one) - isAwkward(other));
  if (!path) throw new CannotEdit("The items of its loop have no value that tells this one from the others.");
  return [typeof value === "string" ? pathTest(path, value, checkout) : `${path} == ${value}`];
}

/** The checkout lies elsewhere in the next job, so a path in it is known by its end. */
function pathTest(expression: string, value: string, checkout: string | undefined): string {
  const isInCheckout = checkout && checkout.length > 1 && value.startsWith(checkout);
  return isInCheckout
    ? `${expression}.endswith(${jinjaString(value.slice(checkout.length - 1))})`
    : `${expression} == ${jinjaString(value)}`;
}

export function destinationGuard({ outline, evidence }: Site, expression: string): string {
  if (!evidence.target || isRedacted(evidence.target))
    throw new CannotEdit("The run does not name the file that was edited.");
  return pathTest(
    expression,
    evidence.target,
    outline.tasks.find(({ isFinding }) => isFinding)?.playPath?.replace(/[^/]*$/, ""),
  );
}

/** For a task that runs several times: the first of these arguments that has variables, and what it came to. */
export function repeatGuards(site: Site): string[] {
  if (!site.isRepeated) return [];
  const args = objectOf(objectOf(site.data.invocation).module_args);
  const guards = ["dest", "path", "regexp", "option", "marker"].flatMap((name) => {
    const written = site.task().argument(name)?.value;
    const { body } = parseTemplate(typeof written === "string" ? written : "", usualTrimming);
    const pieces = body.flatMap((part) => {
      if (part.kind === "text") return part.text ? jinjaString(part.text) : [];
      return part.kind === "output" && part.expression ? part.expression.replace(/^.*[^\w.].*$/s, "($&)") : null;
    });
    if (body.length < 2 || pieces.includes(null)) return [];
    const expression = pieces.length > 1 ? `(${pieces.join(" ~ ")})` : `${pieces[0]}`;
    if (name === "dest" || name === "path") return destinationGuard(site, expression);
    return typeof args[name] === "string" ? `${expression} == ${jinjaString(args[name])}` : [];
  });
  if (guards.length === 0)
    throw new CannotEdit("The task runs several times on the host, and its arguments do not tell which run this is.");
  return guards;
}
