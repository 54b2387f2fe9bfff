import { randomUUID } from "node:crypto";
import { createRedactor, fileUnder, type KnownPlaybook, playbookOf, type Run } from "@driftsift/ansible";
import {
  at,
  blindSpots,
  cellLetters,
  changeViews,
  defaultOverdueDays,
  defaultQuietDays,
  defaultSensitivity,
  emptyReview,
  entriesOf,
  grouped,
  groupView,
  judgeRun,
  type Memory,
  type Review,
  type RunContext,
  reportRun,
} from "@driftsift/verdict";
import type { DeclaredOptions } from "../options.ts";
import { warn } from "../terminal.ts";
import { failuresIn } from "./failures.ts";
import type { RunReport } from "./model.ts";
import { changesAndFindings } from "./run-report.ts";

const nothingMuted = () => false;

/** `repeat` says that the run directly follows an apply of the same playbook. */
type Options = DeclaredOptions & { readonly repeat?: boolean };

const contextOf = (run: Run, playbook: string, { mode, fresh, repeat }: Options): RunContext => ({
  id: run.identity,
  startedAt: run.startedAt ?? new Date().toISOString(),
  playbook,
  mode: mode ?? null,
  fresh: fresh === true,
  repeat,
  commit: null,
  branch: null,
  rebuiltAt: new Map(),
});

/** Judges runs in the order given, as a server would, but keeps what it learns only in memory. */
export class LocalJudge {
  private readonly memory: Memory = new Map();
  private readonly reviews = new Map<string, Review>();
  private readonly playbooks = new Map<string, KnownPlaybook>();
  private readonly redactor = createRedactor({ key: randomUUID() });

  private playbookOf(run: Run): string {
    const filing = fileUnder(run, null, [...this.playbooks.values()]);
    this.playbooks.set(filing.name, filing);
    return filing.name;
  }

  /** `later` are the runs that are yet to be judged, some of which may have overtaken this one. */
  judge(unredacted: Run, file: string | null, options: Options, later: readonly Run[] = []): RunReport {
    const run = this.redactor.run(unredacted);
    const playbook = options.playbook ?? this.playbookOf(run);
    const overtakers = later
      .filter(({ startedAt }) => startedAt && startedAt < (run.endedAt ?? ""))
      .map((each) => this.redactor.run(each))
      .map((each) => ({ run: each, context: contextOf(each, options.playbook ?? playbookOf(each), options) }));
    const context = contextOf(run, playbook, options);
    const mark = { id: context.id, startedAt: context.startedAt };
    const judgement = judgeRun(this.memory, run, { ...context, overtakers });
    for (const [shard, value] of judgement.memory) this.memory.set(shard, value);

    for (const warning of judgement.warnings) warn(warning);

    const review = this.reviews.get(playbook) ?? emptyReview();
    this.reviews.set(playbook, review);
    const { outcome, evidence } = reportRun(review, run, judgement, {
      ...mark,
      sortKey: mark.startedAt,
      quietDays: defaultQuietDays,
    });
    const entries = entriesOf(outcome);
    const changes = changeViews(entries, nothingMuted);
    const overdueBefore = new Date(Date.parse(mark.startedAt) - defaultOverdueDays * 86_400_000).toISOString();
    const groups = grouped(entries).map((members) =>
      groupView(outcome, members, at(evidence, members[0]?.line), nothingMuted, defaultSensitivity, overdueBefore),
    );

    const count = (cell: "failed" | "unreachable") => outcome.cells.split(cellLetters.letter(cell)).length - 1;
    const verdicts = { drift: 0, noise: 0, intended: 0, "follow-up": 0, undecided: 0 };
    for (const { group } of entries) if (group.kind !== "silenced") verdicts[group.kind]++;
    return {
      ...{ file, playbook, startedAt: mark.startedAt, mode: judgement.mode, modeInferred: judgement.modeInferred },
      complete: run.complete,
      hosts: outcome.hosts.length,
      results: outcome.cells.length,
      changed: changes.length,
      failed: count("failed"),
      unreachable: count("unreachable"),
      leftOut: judgement.leftOut.length,
      verdicts,
      ...changesAndFindings({ changes, groups, blindSpots: blindSpots(outcome) }, failuresIn(run, outcome)),
    };
  }
}
