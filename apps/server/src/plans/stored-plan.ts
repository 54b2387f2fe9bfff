// A plan is stored as the API gives it, but for its links, which depend on the address that it is asked at.
import type { Plan, PlannedDiff, PlanSummary } from "@driftsift/contract";
import type * as engine from "@driftsift/verdict";
import { findingUrl, planUrl } from "../page-links.ts";
import type { FindingsOfEdits } from "./findings-of-edits.ts";

const most = { hosts: 50, entries: 500 };

type StoredDiff = Omit<PlannedDiff, "findings"> & { findings: Omit<PlannedDiff["findings"][number], "url">[] };
type DiffList = "changes" | "overwrites" | "waiting";

export interface StoredPlan {
  readonly summary: Omit<PlanSummary, "id" | "url">;
  readonly body: Omit<Plan, keyof PlanSummary | DiffList> & Record<DiffList, StoredDiff[]>;
}

const someHosts = (hosts: readonly string[]) => ({ hosts: hosts.slice(0, most.hosts), hostCount: hosts.length });
const tasksIn = (entries: readonly engine.PlanEntry[]) => new Set(entries.map(({ taskKey }) => taskKey)).size;

export function storedPlan(
  made: engine.Plan,
  about: Omit<StoredPlan["summary"], "counts">,
  { findings, fleet, rechecked }: { findings: FindingsOfEdits; fleet: readonly string[]; rechecked: boolean },
): StoredPlan {
  let entriesLeftOut = 0;
  function listed<Entry extends engine.PlanEntry>(entries: readonly Entry[]) {
    entriesLeftOut += Math.max(0, entries.length - most.entries);
    return entries.slice(0, most.entries).map(({ taskKey: _, hosts, ...rest }) => ({ ...rest, ...someHosts(hosts) }));
  }
  const diffs = (entries: readonly engine.PlannedDiff[]): StoredDiff[] =>
    listed(entries.map((entry) => ({ ...entry, findings: findings.get(entry) ?? [] })));
  const checked = new Set(made.hosts);
  const ownRestarts = made.restarts.filter(({ because }) => because === "branch");
  const counts = {
    hosts: made.hosts.length,
    changedHosts: new Set([...made.changes, ...ownRestarts].flatMap(({ hosts }) => hosts)).size,
    changes: tasksIn(made.changes),
    restarts: tasksIn(made.restarts),
    overwrites: made.overwrites.length,
    waiting: tasksIn(made.waiting),
    noiseAdded: tasksIn(made.noiseAdded),
    noiseFixed: tasksIn(made.noiseFixed),
    noisyTasks: made.noisyTasks,
    unseen: tasksIn(made.unseen),
  };
  const lists = {
    changes: diffs(made.changes),
    overwrites: diffs(made.overwrites),
    waiting: diffs(made.waiting),
    restarts: listed(made.restarts),
    removed: listed(made.removed),
    noiseAdded: listed(made.noiseAdded),
    noiseFixed: listed(made.noiseFixed),
    silenced: listed(made.silenced),
    unseen: listed(made.unseen),
  };
  const unreached = {
    unreachable: someHosts(made.unreachable),
    behind: someHosts(made.behind),
    notChecked: someHosts(fleet.filter((host) => !checked.has(host))),
  };
  const { baseline, complete } = made;
  return {
    summary: { ...about, counts },
    body: { baseline, complete, rechecked, ...lists, ...unreached, entriesLeftOut },
  };
}

interface Place {
  readonly id: string;
  readonly project: string;
  readonly origin: string;
}

export const planSummaryView = (summary: StoredPlan["summary"], { id, project, origin }: Place): PlanSummary => ({
  id,
  url: planUrl(origin, project, id),
  ...summary,
});

export function planView({ summary, body }: StoredPlan, place: Place): Plan {
  const linked = (list: DiffList) =>
    body[list].map((entry) => ({
      ...entry,
      findings: entry.findings.map((each) => ({ ...each, url: findingUrl(place.origin, place.project, each.id) })),
    }));
  const diffs = { changes: linked("changes"), overwrites: linked("overwrites"), waiting: linked("waiting") };
  return { ...planSummaryView(summary, place), ...body, ...diffs };
}
