// A run travels one way, once: read, redact, judge, store, notify.

import type { Run } from "@driftsift/ansible";
import { type UploadAnswer, uploadQuery } from "@driftsift/contract";
import { projects, runBodies, runs } from "@driftsift/store";
import type { WorkerContext } from "../jobs/worker-context.ts";
import { writeIfItFits } from "../operations/disk-room.ts";
import { Problem } from "../problem.ts";
import { redactorOf } from "../project-settings.ts";
import { now } from "../time.ts";
import { answersFor, type StoredRun } from "./answer.ts";
import { outOfTheFuture } from "./clock.ts";
import { contentsOf } from "./form.ts";
import { ownedBy } from "./ownership.ts";
import { asDeclared, ciUrlOf, readAll } from "./read-upload.ts";
import { release } from "./release.ts";
import { type Arrival, storeArrivals } from "./store-arrivals.ts";
import type { Upload } from "./upload.ts";

/** A misspelt `environment` files the run in another stream. Not refused, so that a newer client's run is still kept. */
function unknownParameterWarnings(given: readonly string[]): string[] {
  const known = Object.keys(uploadQuery.shape);
  const unknown = [...new Set(given)].filter((name) => !known.includes(name));
  if (!unknown.length) return [];
  return [`Ignored, since no parameter has that name: ${unknown.join(", ")}. The parameters are ${known.join(", ")}.`];
}

function startOf(run: Run, warnings: string[]): string {
  if (!run.startedAt) warnings.push("The output holds no times, so the run is placed at the time of this upload.");
  return run.startedAt ?? now();
}

export interface TakenIn {
  /** It holds only if no environment is behind. */
  readonly answer: UploadAnswer;
  readonly stored: readonly StoredRun[];
  /** The environments that have yet to be judged through to their newest run. */
  readonly behind: readonly { readonly id: number; readonly projectId: number }[];
}

export async function takeIn({ store, secretKey, limits }: WorkerContext, sent: Upload): Promise<TakenIn> {
  const { files, declared, fields } = await contentsOf(sent, limits.maxBytes);
  const upload = { ...sent, declared };
  const readings = readAll(files, limits);
  release(upload.bytes.buffer);
  const warnings = [
    ...unknownParameterWarnings([...upload.parameters, ...fields]),
    ...readings.flatMap((reading) => reading.warnings),
  ];
  const project = await projects.byName(store.db, upload.project);
  const redactor = redactorOf(project, secretKey);
  const asRead = readings.flatMap((reading) => reading.runs);
  const arrivals = outOfTheFuture(asRead, warnings).map((unredacted): Arrival => {
    const run = redactor.run(asDeclared(unredacted, declared, project, warnings));
    return {
      run,
      packed: runBodies.packRun(run),
      startedAt: startOf(run, warnings),
      ciUrl: ciUrlOf(declared, redactor),
    };
  });

  return writeIfItFits(store, async (db) => {
    if (project && (await projects.lock(db, project.id)).settings !== project.settings) {
      throw new Problem(503, "The project's settings changed while this run was being redacted. Send it again.", 0);
    }
    const { tokenId } = upload;
    const sender = project && tokenId && { projectId: project.id, tokenId, redact: (run: Run) => redactor.run(run) };
    const owned = sender ? await ownedBy(db, sender, arrivals) : [];
    const stored = await storeArrivals(db, upload, arrivals, warnings);
    for (const [at, { id }] of stored.entries())
      if (sender && owned[at]) await runs.addUploader(db, id, sender.tokenId);
    const rows = await runs.byIds(db, [...new Set(stored.map(({ id }) => id))]);
    const behind = rows.filter((row) => row.behindFrom !== null);
    return {
      answer: { runs: answersFor(stored, rows, upload), warnings: [...new Set(warnings)] },
      stored,
      behind: [
        ...new Map(
          behind.map((row) => [row.environmentId, { id: row.environmentId, projectId: row.projectId }]),
        ).values(),
      ],
    };
  });
}
