// A run's tasks as far as they bear on running only some of them: tags, includes, variables and handlers.
import { objectOf, type PlacedResult, placedResults, type Run } from "@driftsift/ansible";
import type { OutlineTask } from "@driftsift/contract";
import {
  checkoutOf,
  entriesOf,
  type Outcome,
  proofLetters,
  resultAt,
  type Verdict,
  variablesIn,
  verdictOf,
} from "@driftsift/verdict";

const fileOf = (path: string | null) => path?.replace(/:\d+$/, "") ?? "";
const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** From the root of the checkout. The stock callbacks name only the files of plays, which may have been imported. */
export function playbookPath(run: Run, name: string, tasks: readonly OutlineTask[]): string {
  const isDeclared = /\.ya?ml$/.test(name) && baseName(name) !== baseName(fileOf(run.plays[0]?.path ?? null));
  const ofPlay = fileOf(tasks.find(({ isFinding }) => isFinding)?.playPath ?? null);
  const path = run.hints.playbook ?? (isDeclared || !ofPlay ? name : ofPlay);
  const root = checkoutOf(run);
  return root && path.startsWith(root) ? path.slice(root.length) : path;
}

interface Draft
  extends Omit<OutlineTask, "facts" | "notifiedBy" | "changes" | "times" | "failed" | "blind" | "isFinding"> {
  readonly facts: Set<string>;
  readonly notifiedBy: Set<string>;
  readonly changes: Map<Verdict, Set<string>>;
  /** By host. */
  readonly times: Map<string, number>;
  failed: boolean;
  blind: boolean;
  isFinding: boolean;
}

/** What an include's result says that it brought in, where the plugin did not say who included a task. */
function broughtIn({ result: { data } }: PlacedResult): string | null {
  const role = objectOf(data.include_args).name;
  if (typeof data.include === "string") return `file ${baseName(data.include)}`;
  return typeof role === "string" ? `role ${role}` : null;
}

export class TaskOutlines {
  private readonly drafts = new Map<string, Draft>();

  /** `sighted` has the hosts to take from this run, each with the positions of the finding's results. */
  add(run: Run, outcome: Outcome, sighted: ReadonlyMap<string, readonly number[]>): void {
    /** By the id of an entry, by the id of a task in the outcome, and by what an include brought in. */
    const keys = new Map<string, string>();
    const triggers = new Map(entriesOf(outcome).map(({ position, group }) => [position, group.trigger]));
    for (const placed of placedResults(run)) {
      const { position, task, result } = placed;
      const own = sighted.get(result.host);
      if (!own) continue;
      const draft = this.draftOf(placed, outcome, keys);
      const { cell, task: judged } = resultAt(outcome, position);
      for (const name of [task.id, `task ${judged.id}`, broughtIn(placed)]) if (name) keys.set(name, draft.key);

      const verdict = verdictOf(cell);
      if (verdict) draft.changes.set(verdict, (draft.changes.get(verdict) ?? new Set()).add(result.host));
      if (cell !== "skipped") draft.times.set(result.host, (draft.times.get(result.host) ?? 0) + 1);
      draft.failed ||= cell === "failed";
      draft.isFinding ||= own.includes(position);
      draft.blind ||= proofLetters.at(outcome.proofs ?? "", position) === "blind";
      // Ansible adds this one to the first result of any module.
      for (const name of Object.keys(objectOf(result.data.ansible_facts)))
        if (name !== "discovered_interpreter_python") draft.facts.add(name).add("ansible_facts");
      const trigger = outcome.tasks[triggers.get(position) ?? -1];
      for (const id of result.hints?.notifiedBy ?? (trigger ? [`task ${trigger.id}`] : []))
        draft.notifiedBy.add(keys.get(id) ?? id);
    }
  }

  private draftOf({ position, play, task }: PlacedResult, outcome: Outcome, keys: ReadonlyMap<string, string>): Draft {
    const { id, source, module, role, handler = false } = resultAt(outcome, position).task;
    const { argumentsDigest, tags = [], when = [], variables = [], ...hints } = task.hints ?? {};
    const inferred = () => keys.get(`file ${baseName(fileOf(task.path))}`) ?? keys.get(`role ${role}`);
    const includedBy = (argumentsDigest ? keys.get(hints.includedBy ?? "") : inferred()) ?? null;
    // Ansible's own task has the place of its play, and runs under any tags.
    const gathersFacts = task.path === play.path && module.endsWith("gather_facts");
    // A role that is used twice has other tags each time, and an include in a loop gives its task other names.
    const identity = JSON.stringify([id, task.name, play.path, tags, includedBy]);
    const draft = this.drafts.get(identity) ?? {
      ...{ source, module, role, handler, includedBy },
      key: String(this.drafts.size),
      name: task.name,
      path: task.path,
      playPath: play.path,
      roleOrigin: hints.roleOrigin ?? null,
      tags: gathersFacts ? ["always"] : argumentsDigest ? tags : null,
      reads: [...new Set([...variables, ...when.flatMap(variablesIn)])],
      readsMore: module.endsWith("template") || variables.length > 0,
      registers: hints.register ?? null,
      notifies: hints.notify ?? [],
      ...{ facts: new Set(), notifiedBy: new Set(), changes: new Map(), times: new Map() },
      ...{ failed: false, blind: false, isFinding: false },
    };
    this.drafts.set(identity, draft);
    return draft;
  }

  list(): OutlineTask[] {
    return [...this.drafts.values()].map(({ facts, notifiedBy, changes, times, ...task }) => ({
      ...task,
      times: Math.max(0, ...new Set(times.values())),
      facts: [...facts],
      notifiedBy: [...notifiedBy],
      changes: [...changes].map(([verdict, hosts]) => ({ verdict, hosts: [...hosts] })),
    }));
  }
}
