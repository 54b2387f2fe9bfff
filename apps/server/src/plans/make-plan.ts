import { fileUnder, playbookOf, type Run } from "@driftsift/ansible";
import type { PlanAnswer } from "@driftsift/contract";
import {
  type Db,
  decisions,
  knownEvidence,
  lastLooks,
  memory,
  type ProjectRow,
  pack,
  plans,
  projects,
  streams,
} from "@driftsift/store";
import { memoryKeys, planRun, someOf } from "@driftsift/verdict";
import { ensureProject } from "../accounts/projects.ts";
import { playbooksIn } from "../ingest/choose-stream.ts";
import { asDeclared, ciUrlOf, readAll } from "../ingest/read-upload.ts";
import type { Upload } from "../ingest/upload.ts";
import type { WorkerContext } from "../jobs/worker-context.ts";
import { newSameText } from "../judging/as-redacted-now.ts";
import { liveMemory } from "../judging/catch-up.ts";
import { rebuildsBefore } from "../judging/judge.ts";
import { writeIfItFits } from "../operations/disk-room.ts";
import { Problem } from "../problem.ts";
import { redactorOf } from "../project-settings.ts";
import { newPublicId } from "../secrets.ts";
import { now } from "../time.ts";
import { findingsOfEdits } from "./findings-of-edits.ts";
import { planView, storedPlan } from "./stored-plan.ts";

export interface PlanOrder extends Upload {
  readonly written: readonly string[];
}

function checksIn(runs: readonly Run[]): { check: Run; recheck: Run | undefined } {
  const [check, recheck, ...more] = runs;
  if (!check || more.length > 0)
    throw new Problem(
      422,
      `A plan is made from one check, or from two of the same checkout, and not from ${runs.length}.`,
    );
  if (runs.some(({ hints }) => hints.mode === "apply"))
    throw new Problem(422, "This run was an apply. A plan is made from a run with --check and --diff.");
  return { check, recheck };
}

/** Where the check's playbook has its history, if it has one. */
async function placeOf(db: Db, project: ProjectRow | undefined, { declared }: Upload, check: Run) {
  const environments = project ? await streams.environmentsOf(db, project.id) : [];
  const name = declared.environment ?? "default";
  const environment = environments.find((each) => each.name === name);
  const all = environment ? await streams.inEnvironment(db, environment.id) : [];
  const playbook =
    declared.playbook ?? fileUnder(check, declared.commit ?? null, await playbooksIn(db, all, playbookOf(check))).name;
  const elsewhere = environment ? all.map((stream) => stream.playbook) : environments.map((each) => each.name);
  const hint = `${environment ? "Its playbooks" : "The project's environments"} are ${someOf(elsewhere, 10)}.`;
  const stream = all.find((each) => each.playbook === playbook);
  return { name, environment, playbook, stream, hint: elsewhere.length > 0 ? ` ${hint}` : "" };
}

export async function makePlan({ store, secretKey, limits }: WorkerContext, order: PlanOrder): Promise<PlanAnswer> {
  const { declared, origin } = order;
  const readings = readAll([order.bytes], limits);
  const warnings = readings.flatMap((reading) => reading.warnings);
  const project = await projects.byName(store.db, order.project);
  const redactor = redactorOf(project, secretKey);
  const { check, recheck } = checksIn(
    readings.flatMap(({ runs }) => runs).map((run) => redactor.run(asDeclared(run, declared, project, warnings))),
  );
  const startedAt = check.startedAt ?? now();

  const { made, stored } = await store.snapshot(async (db) => {
    const { name, environment, playbook, stream, hint } = await placeOf(db, project, order, check);
    const made = planRun(
      environment ? await memory.load(db, liveMemory(environment), memoryKeys(check, { playbook })) : new Map(),
      check,
      {
        id: "plan",
        startedAt,
        playbook,
        sameText: newSameText(),
        rebuiltAt: environment ? await rebuildsBefore(db, environment.id, "~") : new Map(),
      },
      {
        recheck,
        written: order.written,
        corrections: stream && (await decisions.corrections(db, stream.id)),
        known: stream && (await knownEvidence.inStream(db, stream.id)),
      },
    );
    if (!made.baseline) warnings.push(`The environment ${name} has had no run of ${playbook}.${hint}`);
    const about = {
      playbook,
      environment: name,
      branch: declared.branch ?? null,
      commit: declared.commit ?? null,
      ciUrl: ciUrlOf(declared, redactor),
      startedAt,
    };
    const findings = stream ? await findingsOfEdits(db, stream.id, made.overwrites) : new Map();
    const fleet = stream ? await lastLooks.hostNames(db, stream.id) : [];
    return { made, stored: storedPlan(made, about, { findings, fleet, rechecked: recheck !== undefined }) };
  });

  const id = await writeIfItFits(store, async (db) => {
    const locked = await projects.lock(db, (await ensureProject(db, order.project, order.actor)).id);
    if (project && locked.settings !== project.settings)
      throw new Problem(503, "The project's settings changed while this check was being redacted. Send it again.", 0);
    return plans.save(db, {
      publicId: newPublicId(),
      projectId: locked.id,
      // So that nobody replaces another uploader's plan.
      identity: `${order.tokenId ?? order.actor} ${check.identity}`,
      createdAt: now(),
      summary: JSON.stringify(stored.summary),
      body: pack(stored.body),
    });
  });
  const plan = planView(stored, { id, project: order.project, origin });
  return { plan, doubts: made.doubts, warnings: [...new Set(warnings)] };
}
