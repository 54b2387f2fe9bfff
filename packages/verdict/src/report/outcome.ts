// What judging made of a run, in the compact form that its pages read. It is a stored format: add to it, never change it.
import type { Status } from "@driftsift/ansible";
import type { Advice, CauseId, Note, Proof, Verdict, Window } from "../model.ts";
import type { GroupKind } from "./decisions.ts";

/** What a task did on a host, with its verdict in place of `changed`. */
export type Cell = GroupKind | Exclude<Status, "changed"> | "not-observed";

export interface OutcomeTask {
  readonly id: string;
  readonly name: string;
  readonly source: string | null;
  readonly module: string;
  readonly role: string | null;
  readonly handler?: true;
  readonly durationMs: number;
}

export interface Group {
  /** An index into `tasks`, as `trigger` is. */
  readonly task: number;
  readonly trigger: number | null;
  readonly kind: GroupKind;
  readonly engineVerdict: Verdict | null;
  readonly cause: CauseId | null;
  readonly fingerprint: string;
  readonly partOf?: readonly string[];
  /** Of the finding that it belongs in. */
  readonly subject?: string;
  /** For drift: the paths and names that differ. */
  readonly things?: readonly string[];
  readonly predicted: boolean;
  /** The start of the first check that asked for it anew, on the host that has waited longest. */
  readonly waitingSince?: string;
  /** Ansible skipped the task, and counts no change. */
  readonly skipped?: true;
  readonly oddOneOut: boolean;
  readonly advice: Advice | null;
  readonly correction: {
    readonly verdict: Verdict;
    readonly by: string;
    readonly at: string;
    readonly reason: string | null;
  } | null;
}

export interface Outcome {
  readonly tasks: readonly OutcomeTask[];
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
  /** Missing where engine 1 judged the run. */
  readonly rules?: readonly string[];
  readonly windows?: readonly Window[];
  /** The ids of the stream's tasks that the run went without, and that may well still be in the playbook. */
  readonly absent?: readonly string[];
  /** One for each line of the run's evidence: the changes by position, then the silenced writes. */
  readonly observed: readonly (readonly [
    position: number,
    group: number,
    reason: number,
    isNew: 0 | 1,
    rule?: number,
    window?: number,
  ])[];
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
