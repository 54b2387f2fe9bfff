// A run is kept as a layout (its plays, tasks, hosts and statuses) and, apart from that, one line for each result.
import { isDeepStrictEqual } from "node:util";
import type { JsonObject, Play, ResultHints, Run, Status, TaskEntry } from "@driftsift/ansible";
import * as blocks from "./blocks.ts";
import type { Db } from "./schema.ts";

const statusLetters: Record<Status, string> = { ok: "o", changed: "c", failed: "f", skipped: "s", unreachable: "u" };
const statusByLetter = new Map(Object.entries(statusLetters).map(([status, letter]) => [letter, status as Status]));

type EntryLayout = Omit<TaskEntry, "results"> & { readonly hosts: readonly number[]; readonly statuses: string };
type Layout = Omit<Run, "plays"> & {
  readonly hosts: readonly string[];
  readonly plays: readonly (Omit<Play, "tasks"> & { readonly tasks: readonly EntryLayout[] })[];
};
export type ResultLine = readonly [data: JsonObject, hints?: ResultHints];

export interface PackedRun {
  readonly layout: readonly blocks.Block[];
  readonly results: readonly blocks.Block[];
}

/** A result that repeats the one before it gets the very same line, which a block then stores once. */
function linesOf({ results }: TaskEntry): ResultLine[] {
  let line: ResultLine | undefined;
  return results.map(({ data, hints }) => {
    if (line?.[0] !== data || !isDeepStrictEqual(line[1], hints)) line = hints ? [data, hints] : [data];
    return line;
  });
}

/** Needs no database, so it is done before the transaction begins. */
export function packRun(run: Run): PackedRun {
  const hosts = new Map<string, number>();
  const numberOf = (host: string) => hosts.get(host) ?? hosts.set(host, hosts.size).size - 1;
  const plays = run.plays.map((play) => ({
    ...play,
    tasks: play.tasks.map(({ results, ...task }) => ({
      ...task,
      hosts: results.map((result) => numberOf(result.host)),
      statuses: results.map((result) => statusLetters[result.status]).join(""),
    })),
  }));
  const layout: Layout = { ...run, hosts: [...hosts.keys()], plays };
  const lines = run.plays.flatMap((play) => play.tasks.map(linesOf));
  return { layout: blocks.cut([[layout]]), results: blocks.cut(lines) };
}

export async function save(db: Db, run: { id: number; projectId: number }, packed: PackedRun): Promise<void> {
  await blocks.replace(db, run, "layout", packed.layout);
  await blocks.replace(db, run, "results", packed.results);
}

/** Null once retention has removed the run's details. */
export async function load(db: Db, runId: number): Promise<Run | null> {
  const [layout] = await blocks.readAll<Layout>(db, runId, "layout");
  if (!layout) return null;
  const lines = await blocks.readAll<ResultLine>(db, runId, "results");
  const { hosts: names, plays, ...run } = layout;
  let position = 0;
  const resultsOf = ({ hosts, statuses, ...task }: EntryLayout): TaskEntry => ({
    ...task,
    results: hosts.map((host, index) => {
      const line = lines[position++];
      const status = statusByLetter.get(statuses.charAt(index));
      const name = names[host];
      if (!line || !status || name === undefined)
        throw new Error(`The stored results of run ${runId} do not match its layout`);
      const [data, hints] = line;
      return hints ? { host: name, status, data, hints } : { host: name, status, data };
    }),
  });
  return { ...run, plays: plays.map((play) => ({ ...play, tasks: play.tasks.map(resultsOf) })) };
}
