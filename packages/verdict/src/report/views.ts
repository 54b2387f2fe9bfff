// A run's changes as the API gives them, and as the command prints them.
import type { Window } from "../model.ts";
import { isSensitive, type Sensitivity } from "../modules/sensitive.ts";
import type { GroupKind } from "./decisions.ts";
import { at, type Group, type Outcome, proofLetters, resultAt } from "./outcome.ts";
import { type Engine1Evidence, type StoredEvidence, shownEvidence } from "./stored-evidence.ts";

const groupOrder: readonly GroupKind[] = ["drift", "undecided", "silenced", "intended", "follow-up", "noise"];

function listEntries(outcome: Outcome) {
  return outcome.observed.map(([position, group, reason, isNew, rule, window], line) => ({
    ...resultAt(outcome, position),
    line,
    group: at(outcome.groups, group),
    reason: at(outcome.reasons, reason),
    rule: outcome.rules?.[rule ?? -1] ?? null,
    window: outcome.windows?.[window ?? -1] ?? null,
    isNew: Boolean(isNew),
  }));
}

/** A change or a silenced write, as an outcome holds it. */
export type ReportEntry = ReturnType<typeof listEntries>[number];

const listed = new WeakMap<Outcome, readonly ReportEntry[]>();

export function entriesOf(outcome: Outcome): readonly ReportEntry[] {
  const entries = listed.get(outcome) ?? listEntries(outcome);
  listed.set(outcome, entries);
  return entries;
}

export const isSensitiveDrift = ({ task, group }: ReportEntry, marked: Sensitivity) =>
  group.kind === "drift" && isSensitive(marked, task.module, group.things ?? []);

type IsMuted = (entry: ReportEntry) => boolean;

export function changeViews(entries: readonly ReportEntry[], isMuted: IsMuted) {
  return entries.flatMap((entry) => {
    const { kind, engineVerdict, cause, fingerprint, correction } = entry.group;
    if (kind === "silenced" || !engineVerdict || entry.group.skipped) return [];
    const { position, host, name, path, rule, reason, window } = entry;
    const where = { position, host, task: name, taskId: entry.task.id, path };
    return {
      ...where,
      verdict: kind,
      cause,
      rule,
      reason,
      window,
      fingerprint,
      muted: isMuted(entry),
      new: entry.isNew,
      engineVerdict,
      correction,
    };
  });
}

/** Most serious kind first, and within a kind in the run's order. */
export function grouped(entries: readonly ReportEntry[]): ReportEntry[][] {
  const members = new Map<Group, ReportEntry[]>();
  for (const entry of entries) members.get(entry.group)?.push(entry) ?? members.set(entry.group, [entry]);
  const rank = (group: Group) => groupOrder.indexOf(group.kind);
  return [...members]
    .sort(([a, inA], [b, inB]) => rank(a) - rank(b) || a.task - b.task || inB.length - inA.length)
    .map(([, list]) => list);
}

/** The hosts that share each window, earliest first. */
function windowsOf(members: readonly ReportEntry[]) {
  const hosts = new Map<Window, Set<string>>();
  for (const { window, host } of members) if (window) hosts.set(window, (hosts.get(window) ?? new Set()).add(host));
  return [...hosts]
    .map(([window, names]) => ({ ...window, hosts: [...names], hostCount: names.size }))
    .sort((a, b) => a.to.localeCompare(b.to));
}

export const defaultOverdueDays = 7;

/** `stored` is the evidence of the first member. What began to wait before `overdueBefore` is overdue. */
export function groupView(
  outcome: Outcome,
  members: readonly ReportEntry[],
  stored: StoredEvidence | Engine1Evidence,
  isMuted: IsMuted,
  marked: Sensitivity,
  overdueBefore: string,
) {
  const { task, name, position, group } = at(members, 0);
  const windows = windowsOf(members);
  const evidence = shownEvidence(stored, windows);
  const { kind, fingerprint, trigger, advice, oddOneOut, predicted, engineVerdict, correction } = group;
  const hosts = [...new Set(members.map(({ host }) => host))];
  return {
    ...{ kind, fingerprint, advice, oddOneOut, predicted, engineVerdict, correction, task, position, evidence, hosts },
    key: [task.id, kind, fingerprint, ...(group.subject ? [group.subject] : [])].join("-"),
    title: group.subject ? name : task.name,
    windows,
    sensitive: isSensitiveDrift(at(members, 0), marked),
    waitingSince: group.waitingSince ?? null,
    overdue: group.waitingSince !== undefined && group.waitingSince < overdueBefore,
    hostCount: hosts.length,
    trigger: trigger === null ? null : at(outcome.tasks, trigger),
    muted: members.every(isMuted),
    new: members.some(({ isNew }) => isNew),
  };
}

export function blindSpots(outcome: Outcome) {
  const text = "Skipped, because its module cannot predict what it would change.";
  const blind = [...(outcome.proofs ?? "").matchAll(new RegExp(proofLetters.letter("blind"), "g"))];
  const notes = [...outcome.notes, ...blind.map(({ index }) => ({ position: index, kind: "blind" as const, text }))];
  const spots = new Map<string, { note: (typeof notes)[number]; hosts: Set<string> }>();
  for (const note of notes) {
    const { task, host } = resultAt(outcome, note.position);
    const key = `${note.kind} ${task.id}`;
    const spot = spots.get(key) ?? { note, hosts: new Set<string>() };
    spots.set(key, spot);
    spot.hosts.add(host);
  }
  return [...spots.values()].map(({ note: { kind, text, position }, hosts }) => {
    const { task, path } = resultAt(outcome, position);
    return { task, path, kind, text, hosts: [...hosts], hostCount: hosts.size };
  });
}
