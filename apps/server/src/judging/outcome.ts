// What judging made of a run, in the compact form that its pages read. It is a stored format: add to it, never change it.
import type {
  Advice,
  CauseId,
  Cell,
  Change,
  Evidence,
  GroupKind,
  Proof,
  Status,
  TaskRef,
  Verdict,
} from "@driftsift/contract";
import { blocks, type Db, type RunRow } from "@driftsift/store";
import type { Note } from "@driftsift/verdict";
import { Problem } from "../problem.ts";

export interface Group {
  /** An index into `tasks`, as `trigger` is. */
  readonly task: number;
  readonly trigger: number | null;
  readonly kind: GroupKind;
  readonly engineVerdict: Verdict | null;
  readonly cause: CauseId | null;
  readonly fingerprint: string;
  readonly predicted: boolean;
  readonly oddOneOut: boolean;
  readonly advice: Advice | null;
  readonly correction: Change["correction"];
}

export interface Outcome {
  readonly tasks: readonly (TaskRef & { readonly durationMs: number })[];
  readonly hosts: readonly string[];
  /** A task with its name and path as the upload has them. */
  readonly entries: readonly (readonly [task: number, name: string, path: string | null])[];
  /** These four have one element for each result. */
  readonly entryOf: readonly number[];
  readonly hostOf: readonly number[];
  readonly cells: string;
  readonly proofs: string | null;
  readonly messages: readonly (readonly [position: number, text: string])[];
  readonly notes: readonly Note[];
  readonly groups: readonly Group[];
  readonly reasons: readonly string[];
  /** One for each line of the run's evidence: the changes by position, then the silenced writes. */
  readonly observed: readonly (readonly [position: number, group: number, reason: number, isNew: 0 | 1])[];
}

function alphabet<Name extends string>(letters: Record<Name, string>) {
  const names = new Map(Object.entries<string>(letters).map(([name, letter]) => [letter, name as Name]));
  return { letter: (name: Name) => letters[name], at: (text: string, index: number) => names.get(text.charAt(index)) };
}

export const cellLetters = alphabet<Exclude<Cell, "not-observed">>({
  drift: "D",
  undecided: "U",
  intended: "I",
  "follow-up": "F",
  noise: "N",
  silenced: "q",
  failed: "f",
  unreachable: "u",
  ok: "o",
  skipped: "s",
});
export const proofLetters = alphabet<Proof>({
  verified: "v",
  predicted: "p",
  blind: "b",
  skipped: "s",
  executed: "e",
  stateless: "n",
});

export function at<T>(list: readonly T[], index: number | undefined): T {
  const value = index === undefined ? undefined : list[index];
  if (value === undefined) throw new Error(`A stored outcome points outside a list of ${list.length}, at ${index}`);
  return value;
}

export function statusOf(cell: Cell): Status {
  if (cell === "silenced") return "ok";
  if (cell === "not-observed") return "skipped";
  return cell === "ok" || cell === "failed" || cell === "unreachable" || cell === "skipped" ? cell : "changed";
}

export const verdictOf = (cell: Cell) => (statusOf(cell) === "changed" ? (cell as Verdict) : null);

export function resultAt(outcome: Outcome, position: number) {
  const [task, name, path] = at(outcome.entries, outcome.entryOf[position]);
  const cell: Cell = cellLetters.at(outcome.cells, position) ?? "not-observed";
  return {
    position,
    task: at(outcome.tasks, task),
    name,
    path,
    host: at(outcome.hosts, outcome.hostOf[position]),
    cell,
  };
}

export const storedOutcome = async (db: Db, runId: number) => (await blocks.readAll<Outcome>(db, runId, "outcome"))[0];

export const detailsPruned = () =>
  new Problem(410, "The project's retention has removed this run's details. Its summary is all that is left.");

/** By content, so never stale. Paging through a large run would otherwise parse all of it for every page. */
const lately = new Map<string | undefined, Outcome>();
const outcomesKept = 4;

export async function outcomeOf(db: Db, run: RunRow): Promise<Outcome> {
  const hash = await blocks.hashOf(db, run.id, "outcome");
  const outcome = hash && (lately.get(hash) ?? (await storedOutcome(db, run.id)));
  if (!outcome) throw detailsPruned();
  lately.delete(hash);
  lately.set(hash, outcome);
  if (lately.size > outcomesKept) lately.delete(lately.keys().next().value);
  return outcome;
}

export const evidenceOf = (db: Db, runId: number, lines: readonly number[]) =>
  blocks.readLines<Evidence>(db, runId, "evidence", lines);
