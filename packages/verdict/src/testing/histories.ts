import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { createRedactor, type Mode, placedResults, playbookOf, type Run, readRuns } from "@driftsift/ansible";
import { type Change, type Judgement, judgeRun, type Memory, memoryKeys, type RunContext } from "../index.ts";

export interface Label {
  host: string;
  task: string;
  path: string;
  verdict: string;
  cause?: string;
  also?: string[];
}

interface RecordedRun {
  file: string;
  params: { mode?: Mode; commit?: string; branch?: string; playbook?: string; fresh?: boolean | string };
  changes: Label[];
}

export interface Replayed extends RecordedRun {
  run: Run;
  judgement: Judgement;
  answers: (Change & { path: string | null; task: string })[];
}

export interface Replay {
  storeFileContents?: boolean;
  /** Whether memory goes through JSON between runs, as it does in the server. */
  serialise?: boolean;
  context?: Partial<RunContext>;
  /** How many runs to leave out at the start, as if recording had begun later. */
  skip?: number;
  alter?: (run: Run) => void;
}

export function foldersIn(root: string): string[] {
  return readdirSync(root, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? join(root, entry.name) : [],
  );
}

/** Judges runs one after another, giving each only the shards that it asks for. */
export function judgeInTurn(serialise = true) {
  const memory: Memory = new Map();
  const judge = (run: Run, context: RunContext) => {
    const shards: Memory = new Map();
    for (const key of memoryKeys(run, context)) {
      const shard = memory.get(key);
      if (shard !== undefined) shards.set(key, shard);
    }
    const judgement = judgeRun(shards, run, context);
    for (const [key, shard] of judgement.memory) memory.set(key, serialise ? JSON.parse(JSON.stringify(shard)) : shard);
    return judgement;
  };
  return { memory, judge };
}

export function replay(
  folder: string,
  { storeFileContents = true, serialise = true, context, alter, skip = 0 }: Replay = {},
): Replayed[] {
  const { runs } = JSON.parse(readFileSync(join(folder, "history.json"), "utf8")) as { runs: RecordedRun[] };
  const redactor = createRedactor({ key: "a key for tests", storeFileContents });
  const { judge } = judgeInTurn(serialise);
  return runs.slice(skip).map((recorded) => {
    const [raw] = readRuns(gunzipSync(readFileSync(join(folder, recorded.file)))).runs;
    if (!raw?.startedAt) throw new Error(`${folder}/${recorded.file} holds no run`);
    alter?.(raw);
    const run = redactor.run(raw);
    const { mode = null, commit = null, branch = null, playbook = playbookOf(run), fresh } = recorded.params;
    const declared = { mode, commit, branch, playbook, fresh: String(fresh) === "true" };
    const judgement = judge(run, {
      id: recorded.file,
      startedAt: raw.startedAt,
      rebuiltAt: new Map(),
      ...declared,
      ...context,
    });
    const placed = placedResults(run);
    const answers = judgement.changes.map((change) => {
      const { path = null, name = "" } = placed[change.position]?.task ?? {};
      return { ...change, path, task: name };
    });
    return { ...recorded, run, judgement, answers };
  });
}
