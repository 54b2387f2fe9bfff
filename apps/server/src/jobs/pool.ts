import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import type { FastifyBaseLogger } from "fastify";
import { Piscina } from "piscina";
import { Problem } from "../problem.ts";
import type { Settings } from "../settings.ts";
import type { JobInput, JobName, JobOutput, JobReply } from "./jobs.ts";
import type { WorkerSetup } from "./worker-context.ts";

export interface Workers {
  run<Name extends JobName>(name: Name, input: JobInput<Name>, handOver?: ArrayBuffer): Promise<JobOutput<Name>>;
  close(): Promise<void>;
}

function workerDied(error: NodeJS.ErrnoException): Problem {
  if (error.code !== "ERR_WORKER_OUT_OF_MEMORY")
    return new Problem(503, "A worker stopped before it had finished, and nothing was stored. Try again.", 1);
  return new Problem(
    507,
    "A worker ran out of memory, and nothing was stored. The server's operator can raise DRIFTSIFT_WORKER_MEMORY_MB.",
  );
}

export function startWorkers(
  settings: Settings,
  secretKey: string,
  packageRoot: string,
  log: FastifyBaseLogger,
): Workers {
  const workerData: WorkerSetup = { database: settings.database, secretKey, limits: settings.limits };
  // Given a large limit, V8 lets a heap grow fourfold between collections: several uploads' worth of garbage.
  setFlagsFromString("--heap-growing-percent=100");
  const pool = new Piscina({
    filename: pathToFileURL(join(packageRoot, "dist/worker.js")).href,
    workerData,
    // A worker takes about a second to start, which an upload beside a long one would have to wait for.
    minThreads: Math.min(2, settings.workers),
    maxThreads: settings.workers,
    idleTimeout: 60_000,
    // Waiting on an atomic would freeze the worker's event loop, and with it its idle database connections.
    atomics: "disabled",
    // Twice the default young generation: a tenth faster on a large run, for 30 MB.
    resourceLimits: { maxYoungGenerationSizeMb: 96, maxOldGenerationSizeMb: settings.workerMemoryMb },
  });
  pool.on("error", (error) => log.error({ err: error }, "an idle worker died"));

  return {
    async run(name, input, handOver) {
      const reply: JobReply = await pool
        .run({ name, input }, { transferList: handOver ? [handOver] : [] })
        .catch((error) => {
          log.error({ job: name, code: error.code }, "a worker died");
          throw workerDied(error);
        });
      if (reply.kind === "refused") throw new Problem(reply.status, reply.detail, reply.retryAfterSeconds);
      if (reply.kind === "broken") throw Object.assign(new Error(`The job ${name} failed`), { stack: reply.stack });
      return reply.output as JobOutput<typeof name>;
    },
    close: () => pool.close(),
  };
}
