import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { useApp } from "../../../apps/server/src/testing/app.ts";
import { newProjectName } from "../../../apps/server/src/testing/client.ts";
import { databases } from "../../../apps/server/src/testing/databases.ts";
import { memory, projects, streams } from "./index.ts";

const shards = ["a", "b", "c", "d"];
const keyOf = (run: number) => `run ${String(run).padStart(3, "0")}`;
const steps = fc.array(
  fc.oneof(
    { weight: 12, arbitrary: fc.record({ write: fc.subarray(shards) }) },
    { weight: 1, arbitrary: fc.record({ rewind: fc.nat(8) }) },
    { weight: 2, arbitrary: fc.record({ prune: fc.nat(3) }) },
  ),
  { minLength: 40, maxLength: 70 },
);

describe.each(databases)("versioned memory on %s", (kind) => {
  const server = useApp(kind);

  it("holds, at every checkpoint, what a plain list of the runs' writes would", async () => {
    const property = fc.asyncProperty(steps, (script) =>
      server.services.store.write(async (db) => {
        const project = await projects.create(db, newProjectName(), "");
        const ref = { environmentId: (await streams.ensureEnvironment(db, project.id, "test", 1)).id, generation: 0 };
        let writes: Map<string, number>[] = [];
        let pruned = 0;
        const between = (from: number, to: number) =>
          new Map(writes.slice(from, to).flatMap((written) => [...written]));
        const runAt = (checkpoint: string) => Number(checkpoint.slice(4));

        for (const [turn, step] of script.entries()) {
          if ("write" in step) {
            writes.push(new Map(step.write.map((shard) => [shard, turn])));
            await memory.advance(db, ref, keyOf(writes.length), writes.at(-1), pruned ? keyOf(pruned) : "");
          } else if ("rewind" in step) {
            const checkpoint = await memory.rewind(db, ref, keyOf(Math.max(pruned + 1, writes.length - step.rewind)));
            writes = writes.slice(0, runAt(checkpoint));
          } else if (pruned + step.prune < writes.length) {
            pruned += step.prune + 1;
            const checkpoint = await memory.lastCheckpoint(db, ref, keyOf(pruned + 1));
            await memory.startAt(db, ref, keyOf(pruned), between(runAt(checkpoint), pruned));
          }
          expect(await memory.load(db, ref, shards)).toEqual(between(0, writes.length));
          if (pruned) expect(await memory.load(db, ref, shards, keyOf(pruned))).toEqual(between(0, pruned));
        }
        const kept = await db
          .selectFrom("checkpoints")
          .select("sortKey")
          .where("environmentId", "=", ref.environmentId)
          .execute();
        expect(kept.length).toBeLessThanOrEqual(7);
        for (const { sortKey } of kept)
          expect(await memory.load(db, ref, shards, sortKey)).toEqual(between(0, runAt(sortKey)));
      }),
    );
    await fc.assert(property, { seed: 7, numRuns: kind === "sqlite" ? 40 : 5, endOnFailure: true });
  }, 120_000);
});
