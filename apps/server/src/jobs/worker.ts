import { createRedactor } from "@driftsift/ansible";
import { openStore } from "@driftsift/store";
import { workerData } from "piscina";
import { asProblem } from "../trouble.ts";
import { type JobName, type JobReply, jobs } from "./jobs.ts";
import type { WorkerContext, WorkerSetup } from "./worker-context.ts";

const { database, secretKey, limits }: WorkerSetup = workerData;
const context: WorkerContext = { store: await openStore(database), secretKey, limits };

/** Piscina calls this for each job. */
export default async function work({ name, input }: { name: JobName; input: never }): Promise<JobReply> {
  try {
    return { kind: "done", output: await jobs[name](context, input) };
  } catch (error) {
    const problem = asProblem(error, context.store);
    if (problem)
      return {
        kind: "refused",
        status: problem.status,
        detail: problem.message,
        retryAfterSeconds: problem.retryAfterSeconds,
      };
    // An error's message can quote the input that caused it.
    return {
      kind: "broken",
      stack: createRedactor({ key: secretKey }).text(error instanceof Error ? String(error.stack) : String(error)),
    };
  }
}
