import { findings, noise, projects, type Store, streams } from "@driftsift/store";
import { unresolved } from "@driftsift/verdict";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Intake } from "../ingest/intake.ts";
import { between, now } from "../time.ts";

export function createMetrics({ db }: Store, intake: Intake) {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const gauge = <Label extends string>(name: string, help: string, labelNames: Label[]) =>
    new Gauge({ name: `driftsift_${name}`, help, labelNames, registers });

  const uploads = new Counter({
    name: "driftsift_uploads_total",
    help: "Uploads to this replica",
    labelNames: ["status"],
    registers,
  });
  const results = new Counter({
    name: "driftsift_results_total",
    help: "Results that this replica took in",
    registers,
  });
  const buckets = [0.05, 0.25, 1, 5, 30, 120];
  const seconds = new Histogram({
    name: "driftsift_upload_seconds",
    help: "Until an upload was answered",
    buckets,
    registers,
  });
  const queue = gauge("upload_queue", "Uploads in this replica now", ["state"]);
  const open = gauge("open_findings", "Findings that are open or acknowledged", ["project", "kind"]);
  const noisy = gauge("noisy_tasks", "Tasks in the flaky-changed report", ["project"]);
  const age = gauge("stream_last_run_age_seconds", "Since the stream's last run started", [
    "project",
    "playbook",
    "environment",
  ]);

  async function measure() {
    const perProject = [];
    for (const { id, name } of await projects.all(db)) {
      const [report] = await noise.countByStatus(db, id, { status: "noisy" });
      perProject.push({
        project: name,
        noisyTasks: report?.count ?? 0,
        counts: await findings.count(db, id, { states: unresolved }),
      });
    }
    return { perProject, expected: (await streams.withLastRun(db)).filter(({ retired }) => !retired) };
  }

  return {
    contentType: registry.contentType,
    countUpload(status: number, ms: number): void {
      uploads.inc({ status });
      seconds.observe(ms / 1000);
    },
    countResults: (count: number) => results.inc(count),
    async render(): Promise<string> {
      const { perProject, expected } = await measure();
      for (const each of [open, noisy, age]) each.reset();
      for (const [state, count] of Object.entries(intake.load())) queue.set({ state }, count);
      for (const { project, noisyTasks, counts } of perProject) {
        noisy.set({ project }, noisyTasks);
        open.set({ project, kind: "drift" }, 0);
        for (const { kind, count } of counts) open.inc({ project, kind }, count);
      }
      for (const { project, playbook, environment, lastRunAt } of expected)
        age.set({ project, playbook, environment }, between(lastRunAt, now()) / 1000);
      return registry.metrics();
    },
  };
}

export type Metrics = ReturnType<typeof createMetrics>;
