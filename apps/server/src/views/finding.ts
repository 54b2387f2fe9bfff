import { type Condition, condition, type Finding, type FindingDetail, type TimelineEntry } from "@driftsift/contract";
import { type Db, decisions, type EditRow, type FindingRow, hosts, noise, runs } from "@driftsift/store";
import { at, firstMuteEnd, muteTest, summaryOf, type Tracked, urgencyOf } from "@driftsift/verdict";
import { evidenceOf } from "../judging/outcome.ts";
import { zeros } from "../judging/tallies.ts";
import { findingUrl } from "../page-links.ts";
import { trackedOf } from "../review/publish.ts";
import { evidenceLost } from "./changes.ts";
import { withinBudget } from "./evidence-budget.ts";

const groupsShown = 50;

export function findingView(row: FindingRow, project: string, origin: string): Finding {
  const finding = trackedOf(row);
  const { standing, hosts, cause, recurrences, keepsReturning, firstSeen, lastSeen } = finding;
  const { kind, task, source, playbook, environment, version } = row;
  const conditions = zeros(condition.options);
  const byHost = new Map<string, Condition>();
  for (const [host, , each] of hosts) if (byHost.get(host) !== "present") byHost.set(host, each);
  for (const each of byHost.values()) conditions[each] += 1;
  const scoped = standing.mutes.length > 0 && standing.mutes.every((mute) => mute.hosts);
  return {
    ...{ project, kind, task, source, playbook, environment, version },
    ...{ cause, summary: summaryOf(finding), conditions, recurrences, keepsReturning, firstSeen, lastSeen },
    id: row.publicId,
    url: findingUrl(origin, project, row.publicId),
    taskId: String(row.taskId),
    hosts: [...byHost.keys()],
    state: standing.state,
    reason: standing.reason,
    resolution: standing.resolution,
    until: firstMuteEnd(standing),
    mutedHosts: scoped ? [...new Set(standing.mutes.flatMap((mute) => mute.hosts ?? []))] : null,
    assignee: row.assignee === null ? null : { id: String(row.assigneeId), name: row.assignee },
  };
}

export const editEntry = ({ id, at, kind, actor, text }: EditRow): TimelineEntry => ({
  id: String(id),
  at,
  kind,
  by: actor,
  run: null,
  text,
});

/** In the order in which they took effect: an edit comes after the run that it is anchored to, and before the next. */
function timelineOf(finding: Tracked, edits: readonly EditRow[]): TimelineEntry[] {
  const ofRuns = finding.events.map(({ kind, run, text }) => ({
    place: run.startedAt,
    entry: { id: `${run.id}-${kind}`, at: run.startedAt, kind, by: null, run: run.id, text },
  }));
  const ofPeople = edits.map((edit) => ({ place: edit.anchor, entry: editEntry(edit) }));
  return [...ofRuns, ...ofPeople]
    .sort((a, b) => Number(a.place > b.place) - Number(a.place < b.place))
    .map(({ entry }) => entry);
}

async function groupsOf(db: Db, row: FindingRow, finding: Tracked): Promise<FindingDetail["groups"]> {
  const hostIds = await hosts.idsByName(
    db,
    row.environmentId,
    finding.hosts.map(([host]) => host),
  );
  const corrections = (await decisions.corrections(db, row.streamId)).filter(({ taskId }) => taskId === row.taskId);
  const muted = muteTest(finding.standing.mutes);
  const members = new Map(
    finding.evidence.map(([fingerprint]) => [fingerprint, [] as FindingDetail["groups"][number]["hosts"]]),
  );
  const audible = new Set<string>();
  for (const [name, fingerprint, condition, ...partOf] of finding.hosts) {
    members.get(fingerprint)?.push({ id: String(hostIds.get(name)), name, condition });
    if (!muted(name, fingerprint, ...partOf)) audible.add(fingerprint);
  }

  const pressing = finding.evidence
    .map(([fingerprint, run, line]) => {
      const hosts = members.get(fingerprint) ?? [];
      const urgency = urgencyOf(hosts.map((host) => host.condition));
      return { fingerprint, run, line, hosts, urgency, muted: !audible.has(fingerprint) };
    })
    .sort((a, b) => Number(a.muted) - Number(b.muted) || b.urgency - a.urgency || b.hosts.length - a.hosts.length);

  const groups: FindingDetail["groups"] = [];
  for (const group of pressing.slice(0, groupsShown)) {
    const run = await runs.byPublicId(db, group.run);
    const evidence = run && (await evidenceOf(db, run.id, [group.line])).get(group.line);
    const corrected = corrections.findLast(({ fingerprint }) => fingerprint === group.fingerprint);
    groups.push({
      ...group,
      evidence: evidence ?? evidenceLost("The run that showed this is no longer stored in full."),
      correction: corrected
        ? { verdict: corrected.verdict, by: corrected.actor, at: corrected.at, reason: corrected.reason }
        : null,
    });
  }
  return withinBudget(groups, (index) => ({ run: at(pressing, index).run, line: at(pressing, index).line }));
}

export async function findingDetail(db: Db, row: FindingRow, project: string, origin: string): Promise<FindingDetail> {
  const finding = trackedOf(row);
  const [report] =
    row.kind === "noise" ? await noise.list(db, row.projectId, { taskId: row.taskId }, { limit: 1, offset: 0 }) : [];
  return {
    ...findingView(row, project, origin),
    commit: row.commitId,
    advice: report?.report.advice ?? null,
    groups: await groupsOf(db, row, finding),
    groupCount: finding.evidence.length,
    timeline: timelineOf(finding, await decisions.ofFinding(db, row.id)),
  };
}
