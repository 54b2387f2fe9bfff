// Reads that open every result of a run. They are jobs for a worker.
import { toCallbackDocument } from "@driftsift/ansible";
import { blocks, runBodies } from "@driftsift/store";
import type { WorkerContext } from "../jobs/worker-context.ts";
import { detailsPruned } from "../judging/outcome.ts";

export async function rawDocument({ store }: WorkerContext, runId: number): Promise<Uint8Array> {
  const run = await runBodies.load(store.db, runId);
  if (!run) throw detailsPruned();
  return new TextEncoder().encode(`${JSON.stringify(toCallbackDocument(run))}\n`);
}

/** The positions of the results whose JSON holds the text, in any case. */
export async function searchResults(
  { store }: WorkerContext,
  { runId, text }: { runId: number; text: string },
): Promise<number[]> {
  const typed = text.toLowerCase();
  const escaped = JSON.stringify(typed).slice(1, -1);
  const positions: number[] = [];
  for await (const { firstLine, lines } of blocks.scan(store.db, runId, "results")) {
    for (const [index, line] of lines.entries()) {
      const lower = line.toLowerCase();
      if (lower.includes(escaped) || lower.includes(typed)) positions.push(firstLine + index);
    }
  }
  return positions;
}
