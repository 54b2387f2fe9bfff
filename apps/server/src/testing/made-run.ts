import { createHash, randomUUID } from "node:crypto";

const sha1 = (text: string) => createHash("sha1").update(text).digest("hex");

/** A task's name, its result on a host, and the file of its play if that is not the run's. */
export type MadeTask = readonly [name: string, resultOn: (host: string) => object, file?: string];

interface Plan {
  start: number;
  hosts: readonly string[];
  tasks: readonly MadeTask[];
  file?: string;
  secondsEach?: number;
}

/** A run of any playbook, in the json callback's shape. */
export function madeRun({ start, hosts, tasks, file = "/builds/infra/site.yml", secondsEach = 1 }: Plan): string {
  const time = (tasksDone: number) => new Date(start + tasksDone * secondsEach * 1000).toISOString();
  const onEach = (value: (host: string) => object) => Object.fromEntries(hosts.map((host) => [host, value(host)]));
  const plays: { play: { path: string } & Record<string, unknown>; tasks: object[] }[] = [];
  for (const [at, [name, resultOn, inFile = file]] of tasks.entries()) {
    const duration = { start: time(at), end: time(at + 1) };
    if (plays.at(-1)?.play.path !== `${inFile}:1`)
      plays.push({ play: { id: randomUUID(), name: "Configure", path: `${inFile}:1`, duration }, tasks: [] });
    const task = { id: randomUUID(), name, path: `${inFile}:${5 + 4 * at}`, duration };
    plays.at(-1)?.tasks.push({ task, hosts: onEach(resultOn) });
  }
  return JSON.stringify({ plays, stats: onEach(() => ({})) });
}

/** `copy --diff`, wanting one text and finding another. */
export function copied(dest: string, wants: string, finds = wants): object {
  const changed = finds !== wants;
  const diff = changed
    ? [{ before: finds, after: wants, before_header: dest, after_header: dest }]
    : { before: { path: dest }, after: { path: dest } };
  return { action: "copy", invocation: { module_args: { dest } }, changed, dest, checksum: sha1(wants), diff };
}

export const unguarded = (command: string) => ({
  action: "command",
  changed: true,
  cmd: command.split(" "),
  rc: 0,
  invocation: { module_args: { _raw_params: command } },
});
