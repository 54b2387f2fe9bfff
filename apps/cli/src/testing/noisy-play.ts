import type { JsonObject, Run, Status, TaskEntry } from "@driftsift/ansible";
import type { Checkout } from "../checkout/checkout.ts";
import { tasksIn } from "../checkout/task.ts";
import type { NoisyTask } from "../fix/noisy-task.ts";
import { plainFinding } from "../report/run-report.ts";

export type Answer = JsonObject & { readonly status?: Status };

/** A run of the tasks in a file, on one host. A task without an answer is ok. */
export function runOf(checkout: Checkout, file: string, answer: (name: string) => Answer | undefined): Run {
  const times = { startedAt: null, endedAt: null };
  const tasks = tasksIn(checkout.yaml(file)).map(({ name = "", line, module }): TaskEntry => {
    const { status = answer(name) ? "changed" : "ok", ...data } = answer(name) ?? {};
    const results = [{ host: "web1", status, data: { action: module, ...data } }];
    return { ...times, id: `${line}`, name, path: `${checkout.path(file)}:${line}`, results };
  });
  const plays = [{ ...times, id: "play", name: "all", path: null, tasks }];
  return { ...times, identity: "run", format: "plugin", complete: true, hints: {}, plays, stats: {} };
}

export function noisyTask(run: Run, file: string, name: string, cause: string): NoisyTask {
  const [play] = run.plays;
  const entry = play.tasks.find((each) => each.name === name) as TaskEntry;
  const about = { task: name, source: `${file}:${entry.id}`, hosts: ["web1"], hostCount: 1, reason: "" };
  return { finding: { ...plainFinding, ...about, kind: "noise", cause }, cause, run, play, entry };
}
