import type { Coverage } from "@driftsift/contract";
import { coverage, type Db, tasks } from "@driftsift/store";
import { storedFacts } from "../ingest/run-facts.ts";
import type { RunSummary } from "../judging/tallies.ts";

async function hostsByDays(db: Db, projectId: number, period: coverage.Period): Promise<Coverage["hosts"]> {
  const days = new Map<number, { checked: string[]; unreachable: string[] }>();
  for (const { hostId, day, reached } of await coverage.hostDays(db, projectId, period)) {
    const own = days.get(hostId) ?? { checked: [], unreachable: [] };
    days.set(hostId, own);
    own[reached ? "checked" : "unreachable"].push(day);
  }
  const alike = new Map<string, Coverage["hosts"][number]>();
  for (const { id, name, environment, retired, retiredAt } of await coverage.hostsKnown(db, projectId, period)) {
    if (!days.has(id) && retired && retiredAt <= period.to) continue;
    const own = { environment, checked: [], unreachable: [], ...days.get(id) };
    const key = JSON.stringify(own);
    alike.get(key)?.names.push(name) ?? alike.set(key, { ...own, names: [name] });
  }
  return [...alike.values()].sort((a, b) => a.checked.length - b.checked.length);
}

export async function coverageOf(db: Db, projectId: number, period: coverage.Period): Promise<Coverage> {
  const runs = await coverage.runs(db, projectId, period);
  const partialRuns = { leftOut: 0, incomplete: 0, failures: 0 };
  const blind = new Map<number, { playbook: string; environment: string; runs: number }>();
  for (const { playbook, environment, ...run } of runs) {
    const { blindTasks = [], leftOut, failed }: RunSummary = JSON.parse(run.summary);
    if (leftOut) partialRuns.leftOut += 1;
    if (failed) partialRuns.failures += 1;
    if (!storedFacts(run).complete) partialRuns.incomplete += 1;
    for (const id of blindTasks) blind.set(id, { playbook, environment, runs: (blind.get(id)?.runs ?? 0) + 1 });
  }
  const names = await tasks.namesById(db, [...blind.keys()]);
  const hosts = await hostsByDays(db, projectId, period);
  const countOf = (groups: Coverage["hosts"]) => groups.reduce((sum, group) => sum + group.names.length, 0);
  return {
    runs: runs.length,
    hostCount: countOf(hosts),
    checkedHostCount: countOf(hosts.filter(({ checked }) => checked.length)),
    hosts,
    blind: [...blind].map(([id, rest]) => ({ task: names.get(id) ?? "A task that is no longer stored", ...rest })),
    partialRuns,
  };
}
