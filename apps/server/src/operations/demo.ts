import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { readRuns } from "@driftsift/ansible";
import { uploadQuery } from "@driftsift/contract";
import type { Services } from "../services.ts";

/** Recorded histories, each filed as one stream. `files` in package.json lists the same folders. */
const demoStreams = [
  { history: "web-fleet", playbook: "web.yml", environment: "production" },
  { history: "nightly-check", playbook: "app.yml", environment: "production" },
  { history: "tug-of-war", playbook: "edge.yml", environment: "production" },
  { history: "tags-and-branches", playbook: "queue.yml", environment: "staging" },
  { history: "rolling", playbook: "rolling.yml", environment: "staging" },
];

async function recordedUploads(packageRoot: string) {
  const uploads = [];
  for (const { history, ...stream } of demoStreams) {
    const folder = join(packageRoot, "fixtures/histories", history);
    const { runs }: { runs: { file: string; params: object }[] } = JSON.parse(
      await readFile(join(folder, "history.json"), "utf8"),
    );
    for (const { file, params } of runs) {
      const bytes = await readFile(join(folder, file));
      uploads.push({
        bytes,
        declared: uploadQuery.parse({ ...params, ...stream }),
        startedAt: readRuns(bytes).runs[0]?.startedAt ?? "",
      });
    }
  }
  // As they happened, so that none has to be judged again.
  return uploads.sort((a, b) => (a.startedAt < b.startedAt ? -1 : 1));
}

/** Through the same job as any upload, so loading it twice stores it once. */
export async function loadDemo({ workers, packageRoot }: Services, origin: string): Promise<void> {
  for (const { bytes, declared } of await recordedUploads(packageRoot)) {
    await workers.run("takeIn", { project: "demo", bytes, declared, tokenId: null, actor: "Demo", origin });
  }
}
