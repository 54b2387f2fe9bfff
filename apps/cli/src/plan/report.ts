import type { Plan, PlanEntry } from "@driftsift/contract";
import { code, someOf } from "@driftsift/verdict";
import { ACCEPTED_FILE, acceptance } from "../accepted.ts";
import type { GateName } from "../options.ts";
import { evaluateGate } from "../report/gate.ts";
import type { Finding, Report, RunReport } from "../report/model.ts";
import { plainFinding } from "../report/run-report.ts";
import { sourceOf } from "../report/source.ts";

export interface PlanReport extends Report {
  readonly plan: Plan | null;
  readonly caveats: readonly string[];
}

/** Only what the branch brings, in the shape that gates, JUnit, SARIF and annotations read. */
function findingsOf({ noiseAdded, silenced, changes, unseen }: Plan): Finding[] {
  const finding = (kind: Finding["kind"], { task, source, hosts, hostCount }: PlanEntry, reason: string): Finding => ({
    ...plainFinding,
    ...{ kind, task, hosts, hostCount, reason, new: true },
    source: sourceOf(undefined, source),
  });
  return [
    ...noiseAdded.map((entry) => ({
      ...finding("noise", entry, entry.reason),
      cause: entry.cause,
      advice: entry.advice,
    })),
    ...silenced.map((entry) => finding("silenced", entry, entry.reason)),
    ...changes.map((entry) => ({
      ...finding(
        entry.doubtful ? "undecided" : "intended",
        entry,
        entry.reason ?? "The branch asks for something new.",
      ),
      diffs: [{ kind: "prepared" as const, text: entry.lines.join("\n") }],
    })),
    ...unseen.flatMap((entry) =>
      entry.brought && entry.kind.endsWith("blind") ? finding("blind", entry, entry.reason) : [],
    ),
  ];
}

function asRun(plan: Plan): RunReport {
  const findings = plan.baseline
    ? findingsOf(plan).map((finding) => ({ ...finding, muted: acceptance().covers(finding) }))
    : [];
  const count = (kind: Finding["kind"]) => findings.filter((finding) => finding.kind === kind).length;
  const { id, url, playbook, startedAt, complete, counts } = plan;
  return {
    ...{ file: null, id, url, playbook, startedAt, complete, findings, changes: [] },
    ...{ mode: "check", modeInferred: false, hosts: counts.hosts, results: counts.hosts, changed: counts.changes },
    // No branch makes a host unreachable.
    ...{ failed: 0, unreachable: 0 },
    verdicts: {
      drift: 0,
      "follow-up": 0,
      noise: count("noise"),
      intended: count("intended"),
      undecided: count("undecided"),
    },
  };
}

function obstaclesIn({ baseline, unreachable, unseen, counts }: Plan, gates: readonly GateName[]): string[] {
  const needsEveryHost = gates.includes("blind-spots") || unreachable.hostCount === counts.hosts;
  return [
    ...(baseline ? [] : ["the playbook has had no run in this environment"]),
    ...(unreachable.hostCount > 0 && needsEveryHost ? ["a host was unreachable"] : []),
    ...(unseen.some(({ kind }) => kind === "failed") ? ["a task failed"] : []),
  ];
}

function acceptedIn({ findings }: RunReport): string[] {
  const tasks = [...new Set(findings.flatMap(({ muted, task }) => (muted ? code(task) : [])))];
  return tasks.length ? [`No gate counts the noise of ${someOf(tasks)}, since ${code(ACCEPTED_FILE)} accepts it.`] : [];
}

export function planReport(
  plan: Plan | null,
  caveats: readonly string[],
  gates: readonly GateName[] | undefined,
): PlanReport {
  const runs = plan ? [asRun(plan)] : [];
  const obstacles = plan ? obstaclesIn(plan, gates ?? []) : ["no plan could be made"];
  return {
    plan,
    caveats: [...caveats, ...runs.flatMap(acceptedIn)],
    runs,
    gate: evaluateGate(gates, runs, obstacles),
    detail: "full",
  };
}
