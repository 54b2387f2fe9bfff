// A run travels one way, once: read, redact, judge, store, notify.

import { playbookOf, ReadError, type ReadLimits, type Run, readRuns } from "@driftsift/ansible";
import type { UploadAnswer } from "@driftsift/contract";
import { projects, runBodies, runs } from "@driftsift/store";
import { clip } from "@driftsift/verdict";
import type { WorkerContext } from "../jobs/worker-context.ts";
import { Problem } from "../problem.ts";
import { redactorOf } from "../project-settings.ts";
import { day, fromNow, inUtc, now } from "../time.ts";
import { runView } from "../views/run.ts";
import { release } from "./release.ts";
import { type Arrival, storeArrivals } from "./store-arrivals.ts";
import type { Upload } from "./upload.ts";

const limitSettings: Record<keyof ReadLimits, string> = {
  maxBytes: "DRIFTSIFT_MAX_UPLOAD_MB",
  maxDepth: "DRIFTSIFT_MAX_DEPTH",
  maxResults: "DRIFTSIFT_MAX_RESULTS",
};

function read(bytes: Uint8Array, limits: ReadLimits) {
  try {
    return readRuns(bytes, limits);
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    if (!error.limit) throw new Problem(422, error.message);
    throw new Problem(413, `${error.message} The server's operator can raise ${limitSettings[error.limit]}.`);
  }
}

function startOf(run: Run, warnings: string[]): string {
  if (!run.startedAt) warnings.push("The output holds no times, so the run is placed at the time of this upload.");
  else if (run.startedAt > fromNow(day)) {
    warnings.push(
      `The run says that it started in the future, at ${inUtc(run.startedAt)}. Until then, other runs of its playbook count as ` +
        "imported, notify nobody and reopen nothing. Set the clock of the machine that ran Ansible, and delete this run.",
    );
  }
  return run.startedAt ?? now();
}

export async function takeIn({ store, secretKey, limits }: WorkerContext, upload: Upload): Promise<UploadAnswer> {
  const reading = read(upload.bytes, limits);
  release(upload.bytes.buffer);
  const warnings = [...reading.warnings];
  const project = await projects.byName(store.db, upload.project);
  const redactor = redactorOf(project, secretKey);
  const ciUrl =
    upload.declared.ci_url && Object.assign(new URL(upload.declared.ci_url), { username: "", password: "" }).href;
  const arrivals = reading.runs.map((unredacted): Arrival => {
    const run = redactor.run(unredacted);
    return {
      run,
      packed: runBodies.packRun(run),
      startedAt: startOf(run, warnings),
      playbook: upload.declared.playbook ?? (clip(playbookOf(run), 200).trim() || "unnamed"),
      ciUrl: ciUrl ? redactor.text(ciUrl) : null,
    };
  });

  return store.write(async (db) => {
    if (project && (await projects.lock(db, project.id)).settings !== project.settings) {
      throw new Problem(503, "The project's settings changed while this run was being redacted. Send it again.", 0);
    }
    const answers: UploadAnswer["runs"] = [];
    for (const { id, duplicate } of await storeArrivals(db, upload, arrivals, warnings)) {
      const { url, hosts, results, changed, verdicts, ...view } = runView(
        await runs.byId(db, id),
        upload.project,
        upload.origin,
      );
      answers.push({ id: view.id, url, duplicate, hosts, results, changed, verdicts });
    }
    return { runs: answers, warnings: [...new Set(warnings)] };
  });
}
