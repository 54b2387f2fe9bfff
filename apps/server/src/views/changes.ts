import type { BlindSpot, Change, ChangeGroup, Evidence, GroupKind } from "@driftsift/contract";
import { type Db, findings, type RunRow } from "@driftsift/store";
import { at, evidenceOf, type Group, type Outcome, proofLetters, resultAt } from "../judging/outcome.ts";
import { trackedOf } from "../review/publish.ts";
import { muteTest } from "../review/tracked.ts";

const hostsShown = 50;
const groupOrder: readonly GroupKind[] = ["drift", "undecided", "silenced", "intended", "follow-up", "noise"];

function listObservations(outcome: Outcome) {
  return outcome.observed.map(([position, group, reason, isNew], line) => ({
    ...resultAt(outcome, position),
    line,
    group: at(outcome.groups, group),
    reason: at(outcome.reasons, reason),
    isNew: Boolean(isNew),
  }));
}
type Observation = ReturnType<typeof listObservations>[number];

const listed = new WeakMap<Outcome, readonly Observation[]>();

export function observationsOf(outcome: Outcome): readonly Observation[] {
  const observations = listed.get(outcome) ?? listObservations(outcome);
  listed.set(outcome, observations);
  return observations;
}

/** Mutes are read as they stand now, so that muting a finding passes the gate of a run that is already stored. */
async function findingsFor(db: Db, observations: readonly Observation[]) {
  const rows = await findings.ofTasks(db, [...new Set(observations.map(({ task }) => Number(task.id)))]);
  const byKey = new Map(
    rows.map((row) => [
      `${row.kind} ${row.taskId}`,
      { id: row.publicId, muted: muteTest(trackedOf(row).standing.mutes) },
    ]),
  );
  const findingOf = ({ group, task }: Observation) => byKey.get(`${group.kind} ${task.id}`);
  return {
    findingOf,
    isMuted: (each: Observation) => findingOf(each)?.muted(each.host, each.group.fingerprint) ?? false,
  };
}

export async function changeViews(db: Db, observations: readonly Observation[]): Promise<Change[]> {
  const { isMuted } = await findingsFor(db, observations);
  return observations.flatMap((each) => {
    const { kind, engineVerdict, cause, fingerprint, correction } = each.group;
    if (kind === "silenced" || !engineVerdict) return [];
    const { position, host, name, path, reason } = each;
    const where = { position, host, task: name, taskId: each.task.id, path };
    return {
      ...where,
      verdict: kind,
      cause,
      reason,
      fingerprint,
      muted: isMuted(each),
      new: each.isNew,
      engineVerdict,
      correction,
    };
  });
}

/** Most serious kind first, and within a kind in the run's order. */
export function grouped(observations: readonly Observation[]): Observation[][] {
  const members = new Map<Group, Observation[]>();
  for (const each of observations) (members.get(each.group) ?? members.set(each.group, []).get(each.group))?.push(each);
  const rank = (group: Group) => groupOrder.indexOf(group.kind);
  return [...members]
    .sort(([a, inA], [b, inB]) => rank(a) - rank(b) || a.task - b.task || inB.length - inA.length)
    .map(([, list]) => list);
}

export const evidenceLost = (reason: string): Evidence => ({
  reason,
  cause: null,
  window: null,
  returns: 0,
  units: [],
});

export async function groupViews(
  db: Db,
  run: RunRow,
  outcome: Outcome,
  groups: readonly Observation[][],
  diffs: boolean,
): Promise<ChangeGroup[]> {
  const { findingOf, isMuted } = await findingsFor(db, groups.flat());
  const stored = await evidenceOf(
    db,
    run.id,
    groups.map((members) => at(members, 0).line),
  );
  return groups.map((members) => {
    const first = at(members, 0);
    const { kind, fingerprint, trigger, advice, oddOneOut, predicted, engineVerdict, correction } = first.group;
    const evidence = stored.get(first.line) ?? evidenceLost(first.reason);
    const hosts = [...new Set(members.map(({ host }) => host))];
    return {
      ...{ kind, fingerprint, advice, oddOneOut, predicted, engineVerdict, correction },
      key: `${first.task.id}-${kind}-${fingerprint}`,
      task: first.task,
      hostCount: hosts.length,
      hosts: hosts.slice(0, hostsShown),
      position: first.position,
      evidence: diffs ? evidence : { ...evidence, units: evidence.units.map((unit) => ({ ...unit, diffs: [] })) },
      trigger: trigger === null ? null : at(outcome.tasks, trigger),
      muted: members.every(isMuted),
      new: members.some((each) => each.isNew),
      findingId: findingOf(first)?.id ?? null,
    };
  });
}

export function blindSpots(outcome: Outcome): BlindSpot[] {
  const text = "Skipped, because its module cannot predict what it would change.";
  const blind = [...(outcome.proofs ?? "").matchAll(new RegExp(proofLetters.letter("blind"), "g"))];
  const notes = [...outcome.notes, ...blind.map(({ index }) => ({ position: index, kind: "blind" as const, text }))];
  const spots = new Map<string, Omit<BlindSpot, "hostCount"> & { hosts: Set<string> }>();
  for (const note of notes) {
    const { task, host } = resultAt(outcome, note.position);
    const key = `${note.kind} ${task.id}`;
    const spot = spots.get(key) ?? { task, kind: note.kind, text: note.text, hosts: new Set<string>() };
    spots.set(key, spot);
    spot.hosts.add(host);
  }
  return [...spots.values()].map(({ hosts, ...spot }) => ({ ...spot, hostCount: hosts.size }));
}
