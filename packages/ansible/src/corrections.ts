// What the uploader, or the server's clock, knows better than the output does.
import type { Play, Result, Run, TaskEntry } from "./model.ts";

const localNames = new Set(["localhost", "127.0.0.1", "::1"]);

const hostsIn = (run: Run) =>
  new Set(run.plays.flatMap((play) => play.tasks.flatMap((task) => task.results.map(({ host }) => host))));

const withTasks = (run: Run, change: (task: TaskEntry) => TaskEntry): Play[] =>
  run.plays.map((play) => ({ ...play, tasks: play.tasks.map(change) }));

const shortName = (host: string) => host.split(".")[0];

/** Gives the host that Ansible called `localhost` its name. Null if the run's hosts are all other machines. */
export function withHostNamed(run: Run, name: string): Run | null {
  const hosts = [...hostsIn(run)];
  if (!hosts.some((host) => localNames.has(host)))
    return !hosts.length || hosts.some((host) => shortName(host) === shortName(name)) ? run : null;
  const named = (host: string) => (localNames.has(host) ? name : host);
  const renamed = (result: Result): Result => {
    const delegate = result.hints?.delegatedTo;
    const hints = delegate && localNames.has(delegate) ? { hints: { ...result.hints, delegatedTo: name } } : {};
    return { ...result, host: named(result.host), ...hints };
  };
  return {
    ...run,
    hints: { ...run.hints, localhost: name },
    plays: withTasks(run, (task) => ({ ...task, results: task.results.map(renamed) })),
    stats: Object.fromEntries(Object.entries(run.stats).map(([host, counts]) => [named(host), counts])),
  };
}

export function withTimesMoved(run: Run, ms: number): Run {
  const move = (time: string | null) => time && new Date(Math.max(0, Date.parse(time) + ms)).toISOString();
  const moved = <T extends Run | Play | TaskEntry>(part: T): T => ({
    ...part,
    startedAt: move(part.startedAt),
    endedAt: move(part.endedAt),
  });
  return { ...moved(run), plays: withTasks(run, moved).map(moved) };
}
