import { couldRenderAs } from "@driftsift/verdict";
import type { Checkout } from "./checkout.ts";
import { attempt, CannotEdit } from "./edit.ts";
import { type Task, tasksIn } from "./task.ts";

/** What a run says of a task. The more is given, the surer the match. */
export interface RecordedTask {
  /** `file:line`, absolute or not. */
  readonly path: string | null;
  /** With or without `role : `. */
  readonly name: string;
  readonly action?: string | null;
  /** A result's `invocation.module_args`. */
  readonly args?: Readonly<Record<string, unknown>> | null;
}

export interface FoundTask {
  readonly task: Task;
  /** The file has been edited since, and this is the only task in it that fits. */
  readonly moved: boolean;
}

const shortName = (module: string) => module.split(".").at(-1);

function hasName(task: Task, recorded: string): boolean {
  const names = [recorded, recorded.replace(/^.*? : /s, "")];
  if (task.name === undefined) return names.some((name) => name === "" || shortName(name) === shortName(task.module));
  return names.some((name) => couldRenderAs(task.name ?? "", name));
}

/** Ansible passes these on as they were written. It rewrites others, such as `src`, on their way to the module. */
const PASSED_ON = ["state", "line", "regexp", "name", "cmd", "creates", "url", "repo", "owner", "group"];

function hasArguments(task: Task, args: NonNullable<RecordedTask["args"]>): boolean {
  const fits = (written: unknown, ran: unknown) =>
    typeof written !== "string" ||
    typeof ran !== "string" ||
    /^~|\$|\*{8}|redacted/i.test(written + ran) ||
    couldRenderAs(written, ran);
  const place = task.argument("path", "dest")?.value;
  return (
    fits(task.freeForm?.value, args._raw_params) &&
    // A folder as the destination gets the file's name added.
    fits(typeof place === "string" ? `${place.replace(/\/+$/, "")}{{ name }}` : null, args.path ?? args.dest) &&
    PASSED_ON.every((name) => fits(task.argument(name)?.value, args[name]))
  );
}

function matches(task: Task, { name, action, args }: RecordedTask): boolean {
  const hasModule = !action || task.module.includes("{{") || shortName(action) === shortName(task.module);
  return hasModule && hasName(task, name) && (!args || hasArguments(task, args));
}

/** Throws `CannotEdit` if the checkout does not have the task as it ran. It may lie in an installed role. */
export function findTask(checkout: Checkout, recorded: RecordedTask): FoundTask {
  const [, path, line] = /^(.+):(\d+)$/s.exec(recorded.path ?? "") ?? [];
  if (!path) throw new CannotEdit("The run does not say in which file the task is.");
  const files = checkout.filesMeantBy(path);
  if (files.length === 0) throw new CannotEdit(`${path} is not in this checkout.`);
  const read = files.map((file) => attempt(() => tasksIn(checkout.yaml(file))));
  const fitting = read
    .flatMap((tasks) => (tasks instanceof CannotEdit ? [] : tasks))
    .filter((task) => matches(task, recorded));
  // Ansible counts from a task's anchor, which may have a line to itself.
  const startsThere = ({ line: own, node }: Task) =>
    own === Number(line) || (own === Number(line) + 1 && /- +&\S+\s*$/.test(node.yaml.text.split("\n")[own - 2] ?? ""));
  const task = fitting.find(startsThere);
  if (task) return { task, moved: false };
  // A task that an alias repeats is listed twice.
  const [only, ...others] = new Map(fitting.map((each) => [`${each.file}:${each.line}`, each])).values();
  if (only && others.length === 0) return { task: only, moved: true };
  throw (
    read.find((each) => each instanceof CannotEdit) ?? new CannotEdit(`${files[0]}:${line} no longer matches what ran.`)
  );
}
