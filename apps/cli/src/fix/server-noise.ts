import { type Run, readRuns } from "@driftsift/ansible";
import type { NoiseItem } from "@driftsift/contract";
import { acceptance } from "../accepted.ts";
import { Client, RequestError } from "../delivery/client.ts";
import { projectOf, serverOf } from "../delivery/destination.ts";
import { UsageError } from "../exit.ts";
import type { ServerOptions } from "../options.ts";
import type { Finding, RunReport } from "../report/model.ts";
import { plainFinding } from "../report/run-report.ts";
import { sourceOf } from "../report/source.ts";
import { warn } from "../terminal.ts";
import { entriesOf, hasChanged, type NoisyTask, secondsBetween } from "./noisy-task.ts";

function findingOf(item: NoiseItem, path: string | null): Finding {
  const { task, reason, cause, hosts, fix, snippet, warning, offendingLine, otherTask } = item;
  const advice = { fix, snippet, warning, offendingLine, otherTask };
  const finding = {
    ...plainFinding,
    kind: "noise",
    task,
    reason,
    cause,
    advice,
    hosts: [],
    hostCount: hosts,
    source: sourceOf(path, item.source),
  } as const;
  return { ...finding, muted: acceptance().covers(finding) };
}

/** The flaky-changed report, and for each of its tasks the latest run in which it changed. */
export async function serverNoise(options: ServerOptions): Promise<{ noisy: NoisyTask[]; reports: RunReport[] }> {
  if (!options.url)
    throw new UsageError("Give saved runs, Ansible's command line after --, or a server with DRIFTSIFT_URL.");
  const client = new Client(serverOf(options, "a token with the scope `read`"), options);
  const { playbook, environment } = options;
  const items = await client.all("GET /projects/:project/noise", {
    params: { project: projectOf(options) },
    query: { playbook, environment },
  });
  const runs = new Map<string, Run | undefined>();
  const found = new Map<NoisyTask, string>();
  for (const item of items) {
    const shown =
      item.recent.findLast(({ cell }) => cell === "noise") ?? item.recent.findLast(({ changed }) => changed > 0);
    const id = shown?.id ?? item.since.run;
    if (!runs.has(id)) runs.set(id, await download(client, id));
    const run = runs.get(id);
    const changed = run ? entriesOf(run).filter(({ entry }) => hasChanged(entry)) : [];
    const named = changed.filter(({ entry }) => entry.name === item.task);
    const place =
      changed.find(({ entry }) => item.source && entry.path?.endsWith(item.source)) ??
      (named.length === 1 ? named[0] : undefined);
    if (!run || !place) {
      warn(`${item.task}: the server no longer has a run that shows its noise.`);
      continue;
    }
    const [earlier, later] = item.recent.slice(-2).map(({ startedAt }) => startedAt);
    const finding = findingOf(item, place.entry.path);
    found.set(
      {
        id: item.taskId,
        finding,
        cause: item.cause,
        run,
        ...place,
        secondsBetweenRuns: secondsBetween(earlier, later),
      },
      id,
    );
  }
  const noisy = [...found.keys()];
  const reports = [...new Set(found.values())].map(async (id): Promise<RunReport> => {
    const {
      playbook,
      startedAt,
      mode,
      modeInferred,
      complete,
      hosts,
      results,
      changed,
      failed,
      unreachable,
      verdicts,
    } = await client.call("GET /runs/:id", { params: { id } });
    const findings = noisy.filter((task) => found.get(task) === id).map(({ finding }) => finding);
    const counts = { hosts, results, changed, failed, unreachable, verdicts };
    return { file: null, id, playbook, startedAt, mode, modeInferred, complete, ...counts, changes: [], findings };
  });
  return { noisy, reports: await Promise.all(reports) };
}

/** Undefined once retention has pruned it. */
async function download(client: Client, id: string): Promise<Run | undefined> {
  try {
    return readRuns(Buffer.from(JSON.stringify(await client.call("GET /runs/:id/raw", { params: { id } })))).runs[0];
  } catch (error) {
    if (error instanceof RequestError && / answered (404|410)/.test(error.message)) return undefined;
    throw error;
  }
}
