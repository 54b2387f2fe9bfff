import { randomUUID } from "node:crypto";
import { createRedactor, type PlacedResult, placedResults, playbookOf, type Run } from "@driftsift/ansible";
import { type Change, type Judgement, judgeRun, type Memory, type Observation } from "@driftsift/verdict";
import type { DeclaredOptions } from "../options.ts";
import { bySeriousness, type Finding, findingKinds, type RunReport } from "./model.ts";
import { sourceOf } from "./source.ts";

type Evidence = Pick<Finding, "kind" | "reason"> & Partial<Finding>;

/** Judges runs in the order given, as a server would, but keeps what it learns only in memory. */
export class LocalJudge {
  private readonly memory: Memory = new Map();
  private readonly redactor = createRedactor({ key: randomUUID() });
  private readonly seen = new Set<string>();

  /** `repeat` says that the run directly follows an apply of the same playbook. */
  judge(unredacted: Run, file: string | null, options: DeclaredOptions & { readonly repeat?: boolean }): RunReport {
    const run = this.redactor.run(unredacted);
    const playbook = options.playbook ?? playbookOf(run);
    const startedAt = run.startedAt ?? new Date().toISOString();
    const declared = { mode: options.mode ?? null, fresh: options.fresh === true, repeat: options.repeat };
    const context = {
      id: run.identity,
      startedAt,
      playbook,
      commit: null,
      branch: null,
      rebuiltAt: new Map(),
      ...declared,
    };
    const judgement = judgeRun(this.memory, run, context);
    for (const [shard, value] of judgement.memory) this.memory.set(shard, value);

    const placed = placedResults(run);
    // Noise is known by its task and cause, and all else by its evidence.
    const keyOf = (change: Change) => JSON.stringify([playbook, change.taskKey, change.cause ?? change.fingerprint]);
    const isNew = (change: Change) => !this.seen.has(keyOf(change));
    const count = (status: string) => placed.filter(({ result }) => result.status === status).length;
    const verdicts = { drift: 0, noise: 0, intended: 0, "follow-up": 0, undecided: 0 };
    for (const { verdict } of judgement.changes) verdicts[verdict]++;
    const report: RunReport = {
      ...{
        file,
        playbook,
        startedAt,
        mode: judgement.mode,
        modeInferred: judgement.modeInferred,
        complete: run.complete,
      },
      hosts: new Set(placed.map(({ result }) => result.host)).size,
      results: placed.length,
      changed: judgement.changes.length,
      failed: count("failed"),
      unreachable: count("unreachable"),
      verdicts,
      changes: judgement.changes.map((change) => {
        const { host, verdict, cause, reason } = change;
        const { name = "", path = null } = placed[change.position]?.task ?? {};
        return { host, task: name, path, verdict, cause, reason, muted: false, new: isNew(change) };
      }),
      findings: findingsOf(run, placed, judgement, isNew),
    };
    for (const change of judgement.changes) this.seen.add(keyOf(change));
    return report;
  }
}

function findingsOf(
  run: Run,
  placed: PlacedResult[],
  judgement: Judgement,
  isNew: (change: Change) => boolean,
): Finding[] {
  const tasks = new Map(judgement.tasks.flatMap((task) => task.positions.map((position) => [position, task])));
  const advice = new Map(judgement.noise.map((noise) => [`${noise.taskKey} ${noise.cause}`, noise.advice]));
  const groups = new Map<string, Omit<Finding, "hosts" | "hostCount"> & { hosts: Set<string> }>();

  function add(position: number, sameness: string, evidence: Evidence): void {
    const task = tasks.get(position);
    const place = placed[position];
    if (!place) return;
    const key = JSON.stringify([task?.key, evidence.kind, sameness]);
    const group = groups.get(key) ?? {
      ...{ task: place.task.name, source: sourceOf(place.task.path, task?.source ?? null) },
      ...{ cause: null, diffs: [], advice: null, muted: false, new: false, ...evidence, hosts: new Set<string>() },
    };
    groups.set(key, group);
    group.hosts.add(place.result.host);
  }
  const shown = ({ reason, units }: Observation) => ({ reason, diffs: units.flatMap((unit) => unit.diffs) });

  for (const change of judgement.changes) {
    const { verdict: kind, cause } = change;
    const fix = advice.get(`${change.taskKey} ${cause}`) ?? null;
    add(change.position, cause ?? change.fingerprint, {
      kind,
      cause,
      advice: fix,
      new: isNew(change),
      ...shown(change),
    });
  }
  for (const write of judgement.silenced) add(write.position, write.fingerprint, { kind: "silenced", ...shown(write) });
  for (const [position, proof] of judgement.proofs?.entries() ?? []) {
    if (proof === "blind") add(position, "", { kind: "blind", reason: findingKinds.blind });
  }
  for (const { position, kind, text } of judgement.notes) {
    if (kind === "maybe-blind") add(position, kind, { kind: "blind", reason: text });
  }
  for (const { position, result } of placed) {
    const { status, data } = result;
    if (status !== "failed" && status !== "unreachable") continue;
    const isHandled = status === "failed" && (result.hints?.ignoreErrors === true || !recapFails(run, result.host));
    // A probe that fails and is ignored or rescued is normal, unless Ansible counts it as a change too.
    if (isHandled && !data.changed) continue;
    const said = typeof data.msg === "string" && data.msg ? data.msg.slice(0, 300) : findingKinds[status];
    const reason = isHandled ? `It reports changed, and its failure is ignored or rescued: ${said}` : said;
    add(position, String(isHandled), { kind: status, reason, cause: isHandled ? "handled" : null });
  }
  return bySeriousness(
    [...groups.values()].map((group) => ({ ...group, hosts: [...group.hosts], hostCount: group.hosts.size })),
  );
}

function recapFails({ stats }: Run, host: string): boolean {
  const totals = Object.hasOwn(stats, host) ? stats[host] : undefined;
  return typeof totals !== "object" || totals === null || Array.isArray(totals) || totals.failures !== 0;
}
