import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { uploadQuery } from "@driftsift/contract";
import { ensureProject } from "../accounts/projects.ts";
import type { Services } from "../services.ts";
import { day, hour, minute, shifted } from "../time.ts";

/** Recorded histories, each filed as one stream. `files` in package.json lists the same folders. */
const demoStreams = [
  { history: "web-fleet", playbook: "web.yml", environment: "production" },
  { history: "nightly-check", playbook: "app.yml", environment: "production" },
  { history: "tug-of-war", playbook: "edge.yml", environment: "production" },
  { history: "tags-and-branches", playbook: "queue.yml", environment: "staging" },
  { history: "rolling", playbook: "rolling.yml", environment: "staging" },
];

const runTimes = /(?<="(?:start|end)": ")\d{4}-\d\d-\d\dT[\d:.]+Z(?=")/g;

/** The runs were recorded minutes apart. Moving their start and end is all that is done to them. */
function startingAt(start: number, recording: Buffer): Buffer<ArrayBuffer> {
  const text = gunzipSync(recording).toString();
  const [recordedStart = ""] = text.match(runTimes)?.sort() ?? [];
  return Buffer.from(text.replace(runTimes, (time) => shifted(time, start - Date.parse(recordedStart))));
}

async function nightlyUploads(packageRoot: string, lastNight: number) {
  const uploads = [];
  for (const [index, { history, ...stream }] of demoStreams.entries()) {
    const folder = join(packageRoot, "fixtures/histories", history);
    const { runs }: { runs: { file: string; params: object }[] } = JSON.parse(
      await readFile(join(folder, "history.json"), "utf8"),
    );
    for (const [number, { file, params }] of runs.entries()) {
      const start = lastNight - (runs.length - 1 - number) * day + index * 15 * minute;
      uploads.push({
        start,
        bytes: startingAt(start, await readFile(join(folder, file))),
        declared: uploadQuery.parse({ ...params, ...stream }),
      });
    }
  }
  return uploads.sort((a, b) => a.start - b.start);
}

/** Through the same job as any upload. Its dates count back from the project's creation, so loading it twice stores it once. */
export async function loadDemo({ store, workers, packageRoot }: Services, origin: string): Promise<void> {
  const { name, createdAt } = await store.write((db) => ensureProject(db, "demo", "Demo"));
  const lastNight = Math.floor((Date.parse(createdAt) - 4 * hour) / day) * day + 2 * hour;
  for (const { bytes, declared } of await nightlyUploads(packageRoot, lastNight)) {
    await workers.run("takeIn", {
      project: name,
      bytes,
      declared,
      contentType: "",
      parameters: [],
      tokenId: null,
      actor: "Demo",
      origin,
    });
  }
}
