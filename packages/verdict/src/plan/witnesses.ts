// What main's runs, the second check and the checkout can say of one unit.
import type { Case } from "../evidence/case.ts";
import { lastMatch } from "../evidence/recall.ts";
import type { ReadOnly, TaskMemory, UnitMemory } from "../memory/shapes.ts";
import type { Unit } from "../observe/unit.ts";
import type { JudgedUnit } from "../rules/judged-unit.ts";
import { deltaOf, linesOf } from "../text/lines.ts";
import type { Main } from "./main.ts";
import { wantedLines } from "./sides.ts";

export interface Attribution {
  readonly main: Main;
  readonly twins: ReadonlyMap<Unit, Unit>;
  readonly written: readonly string[];
}

export interface Witnesses {
  readonly now: string;
  /** Times that stand in the checkout as they are, so that an author wrote them. */
  readonly written: readonly string[];
  readonly unit: ReadOnly<UnitMemory> | undefined;
  readonly task: ReadOnly<TaskMemory> | undefined;
  /** The host has none of the file, or is new, and the task has not been seen to ask for the same twice. */
  readonly startsAfresh: boolean;
  /** Its arguments, as `name: value` lines. */
  readonly asked: readonly string[];
  readonly matchedAt: string | undefined;
  readonly isEdited: boolean;
  /** Each line that the second check asks for in other words, or in another place. */
  readonly next: ReadonlyMap<string, string>;
}

function movedBetween(first: readonly string[], second: readonly string[]): Map<string, string> {
  const { pairs, shuffled } = deltaOf(first, second);
  return new Map([
    ...shuffled.before.map(({ text }): [string, string] => [text, text]),
    ...pairs.flatMap(({ before, after }): [string, string][] => (before ? [[before.text, after?.text ?? ""]] : [])),
  ]);
}

function startsAfresh({ unit, task, known, key }: Case, main: Main): boolean {
  const own = main.unit(unit.host, known.key, key);
  if (main.lacks(task, known.key) || (own && unit.text?.before !== "")) return false;
  const past = own ?? main.unitElsewhere(task, known.key, key);
  if (!past) return !main.knows(unit.host) && main.noiseOf(known.key) !== undefined;
  // Hosts that have the file show what the branch adds to it.
  return !own || !past.ok || main.noiseOf(known.key) !== undefined;
}

export function witnessesOf({ change }: JudgedUnit, { main, twins, written }: Attribution): Witnesses {
  const { unit, task, known, key, context } = change;
  const twin = twins.get(unit);
  return {
    now: context.startedAt,
    written,
    unit: main.unit(unit.host, known.key, key),
    task: main.tasks.get(known.key),
    startsAfresh: startsAfresh(change, main),
    asked: linesOf(unit.asked?.lines ?? ""),
    matchedAt: lastMatch(change)?.at,
    isEdited: main.lacks(task, known.key),
    next: twin?.status === "changed" ? movedBetween(wantedLines(unit), wantedLines(twin)) : new Map(),
  };
}
