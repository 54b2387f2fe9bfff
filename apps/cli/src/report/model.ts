import type { Advice, Diff, Verdict, VerdictCounts } from "@driftsift/contract";

export type FindingKind = Verdict | "silenced" | "blind" | "failed" | "unreachable";

/** The hosts on which one task has the same verdict and evidence. */
export interface Finding {
  readonly kind: FindingKind;
  readonly task: string;
  /** `file:line`, from the root of the checkout where that is known. */
  readonly source: string | null;
  /** May be fewer than `hostCount`. */
  readonly hosts: readonly string[];
  readonly hostCount: number;
  readonly reason: string;
  readonly cause: string | null;
  readonly diffs: readonly Diff[];
  readonly advice: Advice | null;
  /** Muted on the server, accepted in the checkout, or listed in a baseline. It fails no gate. */
  readonly muted: boolean;
  readonly new: boolean;
  /** Drift in a path or module that the project marks so. Without a server, the defaults hold. */
  readonly sensitive?: boolean;
  /** An intended change that has waited for an apply longer than the project allows. */
  readonly overdue?: boolean;
}

export interface ChangeItem {
  readonly host: string;
  readonly task: string;
  readonly path: string | null;
  readonly verdict: Verdict;
  readonly cause: string | null;
  /** Null from a server that gives none. */
  readonly rule: string | null;
  readonly reason: string;
  readonly muted: boolean;
  readonly new: boolean;
}

/** One run, the same whether a server judged it or this process did. */
export interface RunReport {
  readonly file: string | null;
  readonly id?: string;
  readonly url?: string;
  readonly duplicate?: boolean;
  readonly playbook: string;
  readonly startedAt: string;
  readonly mode: "check" | "apply";
  readonly modeInferred: boolean;
  /** A check from a branch that its environment does not follow. */
  readonly preview?: boolean;
  readonly uncommitted?: boolean;
  /** Null where the project lets a change wait for ever. */
  readonly overdueAfterDays?: number | null;
  readonly complete: boolean;
  readonly hosts: number;
  readonly results: number;
  readonly changed: number;
  readonly failed: number;
  readonly unreachable: number;
  /** How many tasks it did not look at. */
  readonly leftOut?: number;
  readonly verdicts: VerdictCounts;
  readonly changes: readonly ChangeItem[];
  readonly findings: readonly Finding[];
}

export interface Gate {
  readonly outcome: "none" | "passed" | "failed" | "unknown";
  /** What failed it, or why it could not be evaluated. */
  readonly reasons: readonly string[];
  readonly offenders: ReadonlySet<Finding>;
}

export interface Report {
  readonly runs: readonly RunReport[];
  readonly gate: Gate;
  /** "brief" gives drift, doubt and offenders in full and counts the rest, since the server's page has it all. */
  readonly detail: "brief" | "full";
}

/** Most serious first. */
export const findingKinds: Record<FindingKind, string> = {
  drift: "The host is not as Ansible last left it, and the playbook did not ask for that.",
  failed: "The task failed.",
  unreachable: "The host could not be reached.",
  undecided: "The output cannot tell whether this change is drift.",
  silenced: "The task reports ok, though it wrote.",
  blind: "A dry run cannot tell what this task would change.",
  noise: "The task would report changed even if nobody touched the host or the playbook.",
  intended: "The playbook asks for something new.",
  "follow-up": "The task ran because another one changed.",
};

export function bySeriousness(findings: readonly Finding[]): Finding[] {
  const order = Object.keys(findingKinds);
  return findings.toSorted(
    (one, other) =>
      order.indexOf(one.kind) - order.indexOf(other.kind) || Number(other.sensitive ?? 0) - Number(one.sensitive ?? 0),
  );
}

export const titleOf = ({ kind, cause, sensitive }: Finding): string =>
  sensitive ? `${kind} (sensitive)` : cause ? `${kind} (${cause})` : kind;

export function hostsOf({ hosts, hostCount }: Finding): string {
  const shown = hosts.slice(0, 5);
  if (shown.length === 0) return `${hostCount} ${hostCount === 1 ? "host" : "hosts"}`;
  return shown.join(", ") + (hostCount > shown.length ? ` and ${hostCount - shown.length} more` : "");
}

export function locationOf({ source }: Pick<Finding, "source">): { file: string; line: number } | undefined {
  const [, file, line] = /^(.+?)(?::(\d+))?$/s.exec(source ?? "") ?? [];
  return file ? { file, line: Math.max(1, Number(line ?? 1)) } : undefined;
}

/** How a finding shows in a CI system: "error" fails the gate, and "none" needs nobody's attention. */
export function levelOf(finding: Finding, gate: Gate): "error" | "warning" | "note" | "none" {
  if (gate.offenders.has(finding)) return "error";
  if (finding.muted || finding.kind === "intended" || finding.kind === "follow-up") return "none";
  return finding.kind === "noise" || finding.kind === "blind" ? "note" : "warning";
}
