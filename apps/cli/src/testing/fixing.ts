import { changesOf, patchOf } from "../checkout/patch.ts";
import { editsOf, repairOf } from "../fix/repair.ts";
import { type Answer, noisyTask, runOf } from "./noisy-play.ts";
import { scratchCheckout } from "./scratch-checkout.ts";

export interface Situation {
  /** Its noisy task is called `T`. */
  readonly tasks: string;
  readonly files?: Record<string, string>;
  readonly answer?: Answer;
  readonly others?: Record<string, Answer>;
}

export const TASKS = "roles/app/tasks/main.yml";

/** The first fix for a task, with the lines that its patch adds. */
export function fixing(cause: string, { tasks, files, answer = {}, others }: Situation) {
  const checkout = scratchCheckout({ [TASKS]: tasks, ...files });
  const run = runOf(checkout, TASKS, (name) => (name === "T" ? answer : others?.[name]));
  const found = repairOf(checkout, noisyTask(run, TASKS, "T", cause));
  const repair = { ...found, fixes: found.fixes.filter(({ rehearses }) => !rehearses) };
  const changes = changesOf(checkout, editsOf([repair]));
  const added = [...patchOf(changes).matchAll(/^\+(?!\+\+ )(.*)/gm)].map(([, line]) => line.trim());
  return { ...repair, changes, added };
}
