// A plan in words, the same in the terminal, on the pull request and in the dashboard. Backticks mark code.
import type { Plan, PlanEntry, PlannedDiff, PlannedNoise, PlannedRestart, PlanSummary } from "./plans.ts";

export interface PlanItem {
  readonly task: string | null;
  readonly source: string | null;
  /** "web1, web2 and 3 more". Empty where it is about no host. */
  readonly hosts: string;
  readonly notes: readonly string[];
  readonly lines: readonly string[];
  readonly linesLeftOut: number;
  readonly findings: PlannedDiff["findings"];
}

export interface PlanSection {
  readonly id: "changes" | "restarts" | "overwrites" | "noise-added" | "noise-fixed" | "waiting" | "unseen";
  readonly title: string;
  /** It would be the same without the branch, and needs no decision. */
  readonly isBackground: boolean;
  readonly items: readonly PlanItem[];
}

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const hostsNamed = 5;

function hostsIn({ hosts, hostCount }: Pick<PlanEntry, "hosts" | "hostCount">): string {
  const named = hosts.slice(0, hostsNamed).join(", ");
  return hostCount > hostsNamed ? `${hostCount} hosts: ${named} and ${hostCount - hostsNamed} more` : named;
}

const itemOf = (
  entry: Pick<PlanEntry, "hosts" | "hostCount"> & Partial<PlanEntry>,
  ...notes: (string | null | undefined | false)[]
): PlanItem => ({
  task: entry.task ?? null,
  source: entry.source ?? null,
  hosts: hostsIn(entry),
  notes: notes.filter((note): note is string => Boolean(note)),
  lines: [],
  linesLeftOut: 0,
  findings: [],
});

function diffItem(entry: PlannedDiff, ...notes: (string | false)[]): PlanItem {
  const { reason, since, lines, linesLeftOut, findings } = entry;
  const commit = since?.commit ? `, commit \`${since.commit.slice(0, 8).replaceAll("`", "'")}\`` : "";
  const waited = since && `Waiting since ${since.at.slice(0, 10)}${commit}.`;
  return { ...itemOf(entry, reason, waited, ...notes), lines, linesLeftOut, findings };
}

const overwriteItem = (entry: PlannedDiff) =>
  diffItem(
    entry,
    entry.doubtful && "It may be a hand edit.",
    !entry.doubtful && entry.findings.length === 0 && "No run has reported it yet, so it has no finding.",
  );

const causes: Record<NonNullable<PlannedRestart["because"]>, string> = {
  branch: "for this branch",
  "hand-edit": "since a hand edit is put back",
  waiting: "for a change that was waiting",
  noise: "as on every run",
};

function restartItem(entry: PlannedRestart): PlanItem {
  const what = entry.service ? `Restarts or reloads \`${entry.service.replaceAll("`", "'")}\`` : "Runs";
  const why = entry.because ? `, ${causes[entry.because]}` : "";
  return itemOf(entry, `${what} on ${counted(entry.hostCount, "host")}${why}.`);
}

const noiseItem = (entry: PlannedNoise) => itemOf(entry, entry.reason, entry.advice && `Fix: ${entry.advice.fix}`);

function unseenItems({ unreachable, notChecked, unseen }: Plan): PlanItem[] {
  return [
    ...(unreachable.hostCount > 0 ? [itemOf(unreachable, "Unreachable, so nothing here holds for them.")] : []),
    ...(notChecked.hostCount > 0
      ? [itemOf(notChecked, "The playbook has run on them before, and this check left them out.")]
      : []),
    ...unseen.map((entry) => itemOf(entry, entry.brought && "The branch adds or edits this task.", entry.reason)),
  ];
}

/** Those that have something in them. */
export function planSections(plan: Plan): PlanSection[] {
  const { changes, removed, restarts, overwrites, noiseAdded, silenced, noiseFixed, waiting, unseen } = plan;
  const gone = removed.map((entry) => itemOf(entry, "It no longer runs. What it set up stays on the hosts."));
  const isOldNews =
    plan.unreachable.hostCount + plan.notChecked.hostCount === 0 &&
    unseen.every(({ kind, brought }) => !brought && kind !== "failed");
  const section = (id: PlanSection["id"], title: string, items: PlanItem[], isBackground = false) =>
    items.length > 0 ? [{ id, title, items, isBackground }] : [];
  return [
    ...section("changes", plan.baseline ? "What this branch changes" : "What differs", [
      ...changes.map((entry) => diffItem(entry)),
      ...gone,
    ]),
    ...section("overwrites", "Hand edits that the apply would overwrite", overwrites.map(overwriteItem)),
    ...section("restarts", "What would restart", restarts.map(restartItem)),
    ...section("noise-added", "Noise that it adds", [...noiseAdded, ...silenced].map(noiseItem)),
    ...section("noise-fixed", "Noise that it fixes", noiseFixed.map(noiseItem)),
    ...section("unseen", "What the check could not see", unseenItems(plan), isOldNews),
    ...section(
      "waiting",
      "Already waiting, without this branch",
      waiting.map((entry) => diffItem(entry)),
      true,
    ),
  ];
}

/** "Merging would change 2 tasks on 3 of 4 hosts, and overwrite 1 hand edit." */
export function planHeadline({ counts }: Pick<PlanSummary, "counts">): string {
  const { hosts, changedHosts, changes, overwrites, noiseAdded, noiseFixed } = counts;
  const where = changedHosts === hosts ? counted(hosts, "host") : `${changedHosts} of ${hosts} hosts`;
  const effects = [
    changedHosts > 0
      ? `change ${where}${changes > 0 ? ` through ${counted(changes, "task")}` : ""}`
      : "change nothing that a check can see",
    overwrites > 0 && `overwrite ${counted(overwrites, "hand edit")}`,
    noiseAdded > 0 && `make ${counted(noiseAdded, "task")} noisy`,
    noiseFixed > 0 && `quiet ${counted(noiseFixed, "noisy task")}`,
  ].filter((effect) => effect !== false);
  const [own, ...rest] = effects;
  if (changedHosts === 0 && rest.length > 0) return `Merging would ${own}. The next apply would ${listed(rest)}.`;
  return `Merging and applying would ${listed(effects)}.`;
}

const listed = (parts: readonly string[]) => new Intl.ListFormat("en").format(parts);

/** Why the plan may not be the whole story. */
export function planCaveats({
  baseline,
  behind,
  complete,
  counts,
  rechecked,
  unreachable,
  unseen,
  entriesLeftOut,
}: Plan): string[] {
  return [
    !baseline &&
      "No run of this playbook is known in this environment, so nothing tells the branch's changes from the rest.",
    !complete && "The check is incomplete: the tasks that it did not reach are missing here.",
    counts.hosts === 0 && "No host matched, so the check shows nothing.",
    unreachable.hostCount > 0 && `${counted(unreachable.hostCount, "host")} could not be reached.`,
    unseen.some(({ kind }) => kind === "failed") &&
      "A task failed, and the tasks after it were not checked on those hosts.",
    behind.hostCount > 0 &&
      `${counted(behind.hostCount, "host")} missed the playbook's latest commit, so what was merged before this branch may count as its own there.`,
    !rechecked &&
      counts.changes > 0 &&
      "There was no second check, so a new random value or unsorted list would not show.",
    entriesLeftOut > 0 && `${entriesLeftOut} further entries are left out for length.`,
  ].filter((caveat) => caveat !== false);
}

export const noiseLeftOut = ({ counts: { noisyTasks } }: Plan) =>
  noisyTasks > 0 ? `The known noise of ${counted(noisyTasks, "task")} is left out.` : null;
