import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { root } from "../../../../scripts/ready.mjs";
import type { Client } from "./client.ts";

export const input = (name: string) => gunzipSync(readFileSync(join(root, "fixtures/inputs", `${name}.gz`)));

export interface RecordedRun {
  text: string;
  params: Record<string, string>;
  changes: { host: string; task: string; path: string; verdict: string; also?: string[] }[];
}

export function history(name: string): RecordedRun[] {
  const folder = join(root, "fixtures/histories", name);
  return JSON.parse(readFileSync(join(folder, "history.json"), "utf8")).runs.map((run: { file: string }) => ({
    ...run,
    text: gunzipSync(readFileSync(join(folder, run.file))).toString(),
  }));
}

export async function uploadAll(client: Client, project: string, runs: readonly RecordedRun[]) {
  const uploaded = [];
  for (const { text, params } of runs) uploaded.push(await client.upload(project, text, params));
  return uploaded;
}

/** A run's verdicts, without what differs between two projects. */
export const verdictsOf = async (client: Client, run: { id: string }) =>
  (await client.all(`/runs/${run.id}/changes`)).map(
    ({ host, task, verdict, cause, reason, fingerprint, new: isNew }) => {
      return { host, task, verdict, cause, reason, fingerprint, isNew };
    },
  );
