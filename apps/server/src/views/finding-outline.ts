// What the runs that showed a finding did on its hosts. It opens whole runs, so it is a job for a worker.
import { type FindingOutline, type OutlineTask, planRevert, type RevertPlan } from "@driftsift/contract";
import { type Db, type FindingRow, findings, projects, type RunRow, runBodies, runs } from "@driftsift/store";
import { byHostName, countedHosts, entriesOf, muteTest, type Outcome, type Tracked } from "@driftsift/verdict";
import type { WorkerContext } from "../jobs/worker-context.ts";
import { storedOutcome } from "../judging/outcome.ts";
import { Problem } from "../problem.ts";
import { trackedOf } from "../review/finding-row.ts";
import { hostsWaitingFor } from "./git-status.ts";
import { playbookPath, TaskOutlines } from "./task-outlines.ts";

/** A fleet that is checked in parts has its hosts in several runs. */
const runsSearched = 50;
const runsOpened = 10;

type Sighting = FindingOutline["sightings"][number];

/** A mute says that an edit is to stay, so muted hosts count only where there are no others. */
function hostsIn(finding: Tracked, wanted: Sighting["condition"]): string[] {
  const isMuted = muteTest(finding.standing.mutes);
  const entries = countedHosts(finding).filter(([, , condition]) => condition === wanted);
  const audible = entries.filter(([host, fingerprint, , ...partOf]) => !isMuted(host, fingerprint, ...partOf));
  return [...new Set((audible.length ? audible : entries).map(([host]) => host))].sort(byHostName);
}

async function runsToSearch(db: Db, row: FindingRow, finding: Tracked): Promise<RunRow[]> {
  const before = `${finding.lastSeen.startedAt}~`;
  const recent = await runs.inStream(db, row.streamId, { limit: runsSearched, before, previews: false });
  const shown = finding.evidence.map(([, run]) => run).filter((id) => !recent.some(({ publicId }) => publicId === id));
  const older = await Promise.all([...new Set(shown)].slice(0, runsSearched).map((id) => runs.byPublicId(db, id)));
  return [...recent, ...older.filter((run) => run !== undefined)];
}

/** By host, the positions of the finding's results. */
function positionsIn(outcome: Outcome, row: FindingRow, hosts: ReadonlySet<string>): Map<string, number[]> {
  const positions = new Map<string, number[]>();
  for (const { host, position, task, group } of entriesOf(outcome)) {
    const isOfFinding =
      task.id === String(row.taskId) && group.kind === row.kind && (group.subject ?? "") === row.subject;
    if (isOfFinding && hosts.has(host)) positions.set(host, [...(positions.get(host) ?? []), position]);
  }
  return positions;
}

/** A result has one verdict, so drift hides that its task has something new to bring as well. */
function withWaiting(tasks: readonly OutlineTask[], waiting: readonly string[]): OutlineTask[] {
  return tasks.map((task) => {
    const told = new Set(task.changes.flatMap(({ verdict, hosts }) => (verdict === "intended" ? hosts : [])));
    const hosts = task.isFinding ? waiting.filter((host) => !told.has(host)) : [];
    return hosts.length ? { ...task, changes: [...task.changes, { verdict: "intended", hosts }] } : task;
  });
}

async function outlineOf(db: Db, row: FindingRow): Promise<FindingOutline> {
  if (row.kind !== "drift" && row.kind !== "undecided")
    throw new Problem(422, "This finding is a fault of its task, and no edit of a host. `driftsift fix` is for that.");
  const finding = trackedOf(row);
  const present = new Set(hostsIn(finding, "present"));
  const missing = new Set([...present, ...hostsIn(finding, "corrected")]);
  const sightings: Sighting[] = [];
  const tasks = new TaskOutlines();
  let newest: Omit<FindingOutline, "stream" | "hosts" | "sightings" | "tasks"> | undefined;
  let opened = 0;
  for (const candidate of await runsToSearch(db, row, finding)) {
    if (missing.size === 0) break;
    const outcome = await storedOutcome(db, candidate.id);
    const positions = outcome && positionsIn(outcome, row, missing);
    if (!outcome || !positions?.size) continue;
    const run = opened++ < runsOpened ? await runBodies.load(db, candidate.id) : null;
    if (!run) continue;
    for (const [host, own] of positions) {
      missing.delete(host);
      const condition = present.has(host) ? "present" : "corrected";
      sightings.push({ host, condition, run: candidate.publicId, positions: own });
    }
    tasks.add(run, outcome, positions);
    const { inventory, tags = [], skipTags = [], extraVars = [], localhost = null } = run.hints;
    newest ??= {
      ...{ tags, skipTags, localhost, extraVariables: extraVars },
      playbook: playbookPath(run, row.playbook, tasks.list()),
      inventory: inventory ?? (run.format === "plugin" ? [] : null),
    };
  }
  const unrecorded = {
    playbook: row.playbook,
    inventory: null,
    tags: [],
    skipTags: [],
    extraVariables: [],
    localhost: null,
  };
  return {
    ...(newest ?? unrecorded),
    stream: {
      project: (await projects.byId(db, row.projectId)).name,
      environment: row.environment,
      playbook: row.playbook,
    },
    hosts: [...present],
    sightings: sightings.sort((a, b) => byHostName(a.host, b.host)),
    tasks: withWaiting(tasks.list(), await hostsWaitingFor(db, row)),
  };
}

export const findingOutline = async ({ store: { db } }: WorkerContext, id: number) =>
  outlineOf(db, await findings.byId(db, id));

export const findingRevert = async (context: WorkerContext, id: number): Promise<RevertPlan> =>
  planRevert(await findingOutline(context, id));
