// Works out the patch that adopts a finding's edits, one host and one file at a time.
import { isDeepStrictEqual } from "node:util";
import { objectOf } from "@driftsift/ansible";
import type { FindingOutline } from "@driftsift/contract";
import { attempt, CannotEdit } from "../checkout/edit.ts";
import { findTask } from "../checkout/find-task.ts";
import { tasksIn } from "../checkout/task.ts";
import type { Draft } from "./draft.ts";
import type { Inventories } from "./inventory.ts";
import { adoptEdit, type Expectation } from "./modules/index.ts";
import type { HandEdit } from "./site.ts";

export interface Adoption {
  readonly host: string;
  readonly target: string | null;
  /** `agrees`: git already wants what the host has. */
  readonly outcome: "adopted" | "agrees" | "left";
  /** What was done, or why nothing was. */
  readonly notes: readonly string[];
  readonly expectation?: Expectation;
}

interface Surroundings {
  readonly draft: Draft;
  readonly outline: FindingOutline;
  readonly inventories: Inventories;
  readonly everywhere: boolean;
}

/** Edits move the task's lines, and leave its place among the file's tasks. */
function taskFinder({ draft, outline, inventories }: Surroundings, [first]: readonly HandEdit[]) {
  const recorded = outline.tasks.find(({ isFinding }) => isFinding);
  if (!recorded) throw new CannotEdit("The run that showed the edit is no longer stored.");
  if (recorded.playPath && !inventories.playFile)
    throw new CannotEdit(`${outline.playbook} is not here. Run adopt in the checkout that has it.`);
  const { dest, path } = objectOf(objectOf(first?.data.invocation).module_args);
  const { task } = findTask(draft, { ...recorded, action: recorded.module, args: first?.loop ? null : { dest, path } });
  const index = tasksIn(draft.yaml(task.file)).findIndex(({ line }) => line === task.line);
  const runs = outline.tasks.filter((each) => each.path === recorded.path).reduce((sum, { times }) => sum + times, 0);
  return { task: () => tasksIn(draft.yaml(task.file))[index] ?? task, runs };
}

export function planAdoption(around: Surroundings, edits: readonly HandEdit[]): Adoption[] {
  const { draft, outline, inventories, everywhere } = around;
  const found = attempt(() => taskFinder(around, edits));
  return edits.map((edit) => {
    const { host } = edit;
    const notes: string[] = [];
    const revision = draft.revision;
    const expectation = draft.atomically(() => {
      if (found instanceof CannotEdit) throw found;
      if (edit.loop?.index === -1) throw new CannotEdit("The run does not show which item of the loop this is.");
      if (outline.localhost !== null && !everywhere)
        throw new CannotEdit(
          "Ansible calls this host localhost, like every other that runs the playbook on itself. --all-hosts adopts the edit for them all.",
        );
      const home = inventories.homeOf(host);
      const note = (text: string) => void notes.push(text);
      // Two plays that give a host the same role find the same edit twice, which is one thing to adopt.
      const alike = edits.filter(
        (other) => other.host === host && isDeepStrictEqual(other.evidence.diffs, edit.evidence.diffs),
      );
      return adoptEdit({
        ...edit,
        task: found.task,
        isRepeated: found.runs > alike.length,
        draft,
        outline,
        everywhere,
        home,
        playFile: inventories.playFile,
        note,
      });
    });
    const where = { host, target: edit.evidence.target };
    if (expectation instanceof CannotEdit) return { ...where, outcome: "left", notes: [expectation.message] };
    if (draft.revision === revision) return { ...where, outcome: "agrees", notes: [], expectation };
    return { ...where, outcome: "adopted", notes: [...new Set(notes)], expectation };
  });
}
