import type { NoiseItem } from "@driftsift/contract";
import { isPatchable } from "@driftsift/verdict";

type Noise = Pick<NoiseItem, "task" | "taskId" | "cause" | "status" | "installed">;

/** What to run, or to put in the checkout, while a task is noisy. A project's name needs no quotes in a shell. */
export function remediesOf(project: string, noise: Noise): Pick<NoiseItem, "fixCommand" | "acceptance"> {
  const { task, taskId, cause, status, installed } = noise;
  if (status !== "noisy") return { fixCommand: null, acceptance: null };
  return {
    fixCommand: isPatchable(cause) || installed ? `driftsift fix --project ${project} --task ${taskId}` : null,
    acceptance: installed ? `accepted:\n  - task: ${JSON.stringify(task)}\n    cause: ${cause}\n` : null,
  };
}
