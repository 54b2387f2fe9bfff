import type { Mode } from "@driftsift/ansible";
import type { CauseId, NoiseReport } from "@driftsift/verdict";
import type { Generated, Kysely } from "kysely";
import type { AccessTables } from "./tables/access.ts";
import type { Flag, InProject, Numbered } from "./tables/columns.ts";
import type { OutboxTables } from "./tables/outbox.ts";
import type { ReviewTables } from "./tables/review.ts";

export type { Flag } from "./tables/columns.ts";
export type RunPart = "layout" | "results" | "outcome" | "evidence";

interface InMemory {
  environmentId: number;
  generation: number;
  sortKey: string;
}

/** The tables as the migrations leave them. */
export interface Tables extends AccessTables, OutboxTables, ReviewTables {
  installation: { name: string; value: string };
  projects: Numbered & { name: string; createdAt: string; settings: string; revision: Generated<number> };
  environments: InProject & {
    name: string;
    engineVersion: number;
    generation: Generated<number>;
    prunedThrough: Generated<string>;
    /** A JSON list of the branches that it was told to follow. Null while they are learnt. */
    branches: string | null;
    /** The sort key that its memory was wound back to, until that has reached its newest run again. */
    behindFrom: string | null;
  };
  streams: InProject & {
    environmentId: number;
    playbook: string;
    lastRunId: number | null;
    /** JSON that tells its playbook from others of the same name. */
    traits: string | null;
    silenceTold: Generated<Flag>;
    retired: Generated<Flag>;
  };
  /** An empty time means never, so that the later of two is a plain comparison. */
  hosts: InProject & {
    environmentId: number;
    name: string;
    /** Its name with every number padded, so that web2 sorts before web10. */
    sortName: string;
    /** A JSON list, as the newest run that said so has it. */
    inventoryGroups: Generated<string>;
    groupsSeenAt: Generated<string>;
    lastTriedAt: Generated<string>;
    lastSeenAt: Generated<string>;
    lastCleanAt: Generated<string>;
    lastDriftAt: Generated<string>;
    driftCount: Generated<number>;
    retired: Generated<Flag>;
    retiredAt: Generated<string>;
  };
  hostRebuilds: Numbered & { environmentId: number; host: string; anchor: string; at: string };
  tasks: InProject & {
    streamId: number;
    key: string;
    name: string;
    source: string | null;
    module: string;
    role: string | null;
    handler: Flag;
    targets: string;
    commitId: string | null;
    sortKey: string;
    successorId: number | null;
  };
  noise: {
    taskId: number;
    projectId: number;
    streamId: number;
    status: NoiseReport["status"];
    cause: CauseId;
    score: number;
    since: string;
    report: string;
  };
  runs: InProject & {
    publicId: string;
    environmentId: number;
    streamId: number;
    identity: string;
    sortKey: string;
    startedAt: string;
    /** Null for a run that the first release stored, and for one whose output holds no times. */
    endedAt: string | null;
    uploadedAt: string;
    declaredMode: Mode | null;
    commitId: string | null;
    branch: string | null;
    ciUrl: string | null;
    fresh: Flag;
    uncommitted: Generated<Flag>;
    results: number;
    facts: string;
    mode: Generated<Mode>;
    preview: Generated<Flag>;
    hasDrift: Generated<Flag>;
    summary: Generated<string>;
    pruned: Generated<Flag>;
  };
  blocks: InProject & { hash: Buffer; body: Buffer };
  runBlocks: { runId: number; part: RunPart; firstLine: number; blockId: number };
  runTasks: { runId: number; taskId: number; cell: string; changed: number; body: Buffer };
  runHosts: {
    runId: number;
    hostId: number;
    startedAt: string;
    reached: Flag;
    clean: Flag;
    drift: number;
    /** Without the drift that the run before had found and left. */
    newDrift: number;
    /** Its most serious difference from git, or `matches`. Empty in a preview, and where the first release pruned the run. */
    gitState: Generated<string>;
    /** Why the run does not show that the rest matches. */
    gitUnseen: Generated<string>;
    waitingSince: Generated<string>;
    tally: string;
  };
  /** `overdueTold` is the `waitingSince` that was last announced. */
  lastLooks: { hostId: number; streamId: number; runId: number; sortKey: string; overdueTold: Generated<string> };
  plans: InProject & { publicId: string; identity: string; createdAt: string; summary: string; body: Buffer };
  memory: InMemory & { shard: string; supersededBy: string; body: Buffer };
  checkpoints: InMemory & { ordinal: number };
  /** What a run has yet to announce of one task. Without a run, what was announced and has stopped being its news. */
  news: Numbered & {
    environmentId: number;
    taskId: number;
    runId: number | null;
    sortKey: string;
    kind: "drift" | "noise";
    hosts: string;
    recurred: Flag;
  };
}

export type Db = Kysely<Tables>;

export const flag = (value: boolean): Flag => (value ? 1 : 0);
