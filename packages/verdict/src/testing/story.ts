import { createHash } from "node:crypto";
import { createRedactor, type JsonObject, readRuns } from "@driftsift/ansible";
import type { Judgement, RunContext } from "../index.ts";
import { judgeInTurn } from "./histories.ts";

// Short made-up histories, with results in the shapes that the recorded ones have.

export interface Task {
  name?: string;
  /** `file:line`. By default tasks follow each other in `site.yml`. */
  at?: string;
  /** The order in which Ansible loaded it. */
  loaded?: number;
  /** What the plugin would have recorded of it. */
  hints?: JsonObject;
  /** Minutes from the start of the run until it looked. */
  after?: number;
  /** By host. */
  on: Record<string, JsonObject>;
}

export interface Chapter extends Partial<RunContext> {
  tasks: (Task | JsonObject)[];
  /** With these, the run is one that the plugin recorded. */
  extraVars?: string[];
  /** Its `--tags`, which only the plugin records. */
  tags?: string[];
}

export type Story = (Chapter | JsonObject)[];

const sha1 = (text: string) => createHash("sha1").update(text).digest("hex");

export const dayOf = (index: number) => new Date(Date.UTC(2026, 0, 1 + index, 2)).toISOString();

export function module(action: string, args: JsonObject, changed: boolean, rest: JsonObject = {}): JsonObject {
  return { action, changed, invocation: { module_args: args }, ...rest };
}

/** `copy`, as it answers in an apply with --diff. */
export function copy(dest: string, before: string, after: string, rest: JsonObject = {}): JsonObject {
  const common = { dest, checksum: sha1(after), mode: "0644", uid: 0, gid: 0, state: "file" };
  const sides = before === after ? { path: dest } : { md5sum: null, diff: [{ before, after, before_header: dest }] };
  return module("copy", { dest, mode: "0644" }, before !== after, { ...common, ...sides, ...rest });
}

/** The same under --check. */
export function predictedCopy(dest: string, before: string, after: string): JsonObject {
  if (before === after) return copy(dest, before, after);
  return module("copy", { dest, mode: "0644" }, true, { diff: [{ before, after, before_header: dest }] });
}

export function edit(action: string, args: JsonObject, before: string, after: string): JsonObject {
  return module(action, args, before !== after, { diff: [{ before, after, before_header: `${args.path} (content)` }] });
}

export function command(cmd: string, changed = true, rest: JsonObject = {}, args: JsonObject = {}): JsonObject {
  return module("shell", { _raw_params: cmd, ...args }, changed, { cmd, rc: 0, start: "now", stdout: "", ...rest });
}

export function skipped(action: string, condition?: string): JsonObject {
  return {
    action,
    changed: false,
    skipped: true,
    skip_reason: "Conditional result was False",
    false_condition: condition,
  };
}

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, at) => make(at));

const redactor = createRedactor({ key: "a key for tests" });

export function runOf({ tasks, extraVars, tags, startedAt }: Chapter, index: number) {
  const start = Date.parse(startedAt ?? dayOf(index));
  const lasting = (from: number) => ({ start: new Date(from).toISOString(), end: new Date(from + 2000).toISOString() });
  const duration = lasting(start);
  const id = (count: number) =>
    `00000000-0000-0000-${String(index).padStart(4, "0")}-${String(count).padStart(12, "0")}`;
  const entries = tasks.map((given, at) => {
    const task = ("action" in given ? { on: { web1: given } } : given) as Task;
    const path = `/ci/job-${index}/${task.at ?? `site.yml:${5 + 3 * at}`}`;
    return {
      task: {
        name: task.name ?? `Task ${at + 1}`,
        id: id(task.loaded ?? 10 + at),
        path,
        duration: lasting(start + (task.after ?? 0) * 60_000),
      },
      hosts: task.on,
      driftsift: extraVars && { hints: { handler: false, argumentsDigest: "a".repeat(64), ...task.hints } },
    };
  });
  const play = { name: "Play", id: id(1), path: `/ci/job-${index}/site.yml:1`, duration };
  const driftsift = extraVars && { format: "plugin", complete: true, hints: { extraVars, tags } };
  const [run] = readRuns(Buffer.from(JSON.stringify({ driftsift, plays: [{ play, tasks: entries }], stats: {} }))).runs;
  if (!run) throw new Error("The chapter makes no run");
  return redactor.run(run);
}

export function contextOf({ tasks, extraVars, tags, ...context }: Chapter, index: number): RunContext {
  const defaults = { playbook: "site.yml", mode: "apply", commit: "c1", branch: null, fresh: false } as const;
  return { id: `run-${index}`, startedAt: dayOf(index), rebuiltAt: new Map(), ...defaults, ...context };
}

/** Judges one run a day. A bare result stands for an apply of one task on one host. */
export function tell(story: Story, { judge } = judgeInTurn()): Judgement[] {
  return story.map((given, index) => {
    const chapter = ("action" in given ? { tasks: [given] } : given) as Chapter;
    return judge(runOf(chapter, index), contextOf(chapter, index));
  });
}

export function ending(story: Story): Judgement {
  const last = tell(story).at(-1);
  if (!last) throw new Error("The story is empty");
  return last;
}

/** Each change of the last run as its cause, or else its verdict. */
export const outcome = (story: Story) => ending(story).changes.map(({ verdict, cause }) => cause ?? verdict);

/** Stories in which a cause must be named, and those in which it must not, with what is right there. */
export interface CauseCases {
  fires: Record<string, Story>;
  mustNot: Record<string, [verdict: string, story: Story]>;
}
