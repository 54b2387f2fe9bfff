// A part of a run is a list of JSON lines, cut into compressed blocks that are stored once, by hash.
// Within a block, an empty line stands for the line before it.
import { createHash } from "node:crypto";
import { compress, expand } from "./packing.ts";
import { batches, inBatches } from "./queries.ts";
import type { Db, RunPart } from "./schema.ts";

/** Large enough to compress well, and small enough that reading one result is quick. */
const fullBlock = 384 * 1024;
const smallBlock = 48 * 1024;

export interface Block {
  readonly firstLine: number;
  readonly hash: Buffer;
  readonly body: Buffer;
}

/** Prefers to cut between groups, so that a task whose results did not move gives the same block again. */
export function cut(groups: Iterable<readonly unknown[]>): Block[] {
  const blocks: Block[] = [];
  let lines: string[] = [];
  let size = 0;
  let firstLine = 0;
  const close = () => {
    const body = compress(Buffer.from(lines.join("\n")));
    // Of the compressed bytes, which are far fewer, and as equal for equal lines.
    blocks.push({ firstLine, hash: createHash("sha256").update(body).digest().subarray(0, 20), body });
    firstLine += lines.length;
    lines = [];
    size = 0;
  };
  let previous: unknown;
  let line = "";
  for (const group of groups) {
    for (const value of group) {
      const repeats = value === previous;
      if (!repeats) line = JSON.stringify(value);
      previous = value;
      lines.push(repeats && lines.length ? "" : line);
      size += line.length;
      if (size >= fullBlock) close();
    }
    if (size >= smallBlock) close();
  }
  if (lines.length) close();
  return blocks;
}

function linesIn(body: Buffer): string[] {
  const lines = expand(body).split("\n");
  for (let at = 1; at < lines.length; at++) lines[at] ||= lines[at - 1] ?? "";
  return lines;
}

/** The caller holds the project's lock, so no other writer can come to share a block meanwhile. */
export async function remove(db: Db, runId: number, parts: readonly RunPart[]): Promise<void> {
  const freed = await db
    .deleteFrom("runBlocks")
    .where("runId", "=", runId)
    .where("part", "in", parts)
    .returning("blockId")
    .execute();
  for (const batch of batches(freed.map((row) => row.blockId))) {
    await db
      .deleteFrom("blocks")
      .where("id", "in", batch)
      .where(({ not, exists, selectFrom }) =>
        not(exists(selectFrom("runBlocks").select("blockId").whereRef("blockId", "=", "blocks.id"))),
      )
      .execute();
  }
}

export async function replace(
  db: Db,
  run: { id: number; projectId: number },
  part: RunPart,
  blocks: readonly Block[],
): Promise<void> {
  const { projectId } = run;
  await remove(db, run.id, [part]);
  for (const batch of batches(blocks, 200)) {
    await db
      .insertInto("blocks")
      .values(batch.map(({ hash, body }) => ({ projectId, hash, body })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    const stored = await db
      .selectFrom("blocks")
      .select(["id", "hash"])
      .where("projectId", "=", projectId)
      .where(
        "hash",
        "in",
        batch.map((block) => block.hash),
      )
      .execute();
    const ids = new Map(stored.map(({ id, hash }) => [hash.toString("hex"), id]));
    await db
      .insertInto("runBlocks")
      .values(
        batch.map(({ firstLine, hash }) => ({
          runId: run.id,
          part,
          firstLine,
          blockId: ids.get(hash.toString("hex")) ?? 0,
        })),
      )
      .execute();
  }
}

const blocksOf = (db: Db, runId: number, part: RunPart) =>
  db
    .selectFrom("runBlocks")
    .innerJoin("blocks", "blocks.id", "blockId")
    .select(["firstLine", "body"])
    .where("runId", "=", runId)
    .where("part", "=", part);

/** The part's lines, still JSON text, one block at a time. */
export async function* scan(
  db: Db,
  runId: number,
  part: RunPart,
): AsyncGenerator<{ firstLine: number; lines: string[] }> {
  for (let after = -1; ; ) {
    const rows = await blocksOf(db, runId, part)
      .where("firstLine", ">", after)
      .orderBy("firstLine")
      .limit(32)
      .execute();
    for (const { firstLine, body } of rows) {
      yield { firstLine, lines: linesIn(body) };
      after = firstLine;
    }
    if (rows.length < 32) return;
  }
}

/** Equal lines in a row share one value. */
export async function readAll<T>(db: Db, runId: number, part: RunPart): Promise<T[]> {
  const values: T[] = [];
  let previous: { line: string; value: T } | undefined;
  for await (const { lines } of scan(db, runId, part)) {
    for (const line of lines) {
      if (line !== previous?.line) previous = { line, value: JSON.parse(line) };
      values.push(previous.value);
    }
  }
  return values;
}

/** Opens only the blocks that hold the wanted lines. A line that is not stored is left out. */
export async function readLines<T>(
  db: Db,
  runId: number,
  part: RunPart,
  wanted: readonly number[],
): Promise<Map<number, T>> {
  const index = await db
    .selectFrom("runBlocks")
    .select("firstLine")
    .where("runId", "=", runId)
    .where("part", "=", part)
    .orderBy("firstLine")
    .execute();
  const linesByBlock = new Map<number, number[]>();
  for (const line of wanted) {
    const block = index.findLast(({ firstLine }) => firstLine <= line)?.firstLine;
    if (block !== undefined) linesByBlock.set(block, [...(linesByBlock.get(block) ?? []), line]);
  }
  const values = new Map<number, T>();
  const rows = await inBatches([...linesByBlock.keys()], (batch) =>
    blocksOf(db, runId, part).where("firstLine", "in", batch).execute(),
  );
  for (const { firstLine, body } of rows) {
    const lines = linesIn(body);
    for (const line of linesByBlock.get(firstLine) ?? []) {
      const text = lines[line - firstLine];
      if (text) values.set(line, JSON.parse(text));
    }
  }
  return values;
}

/** Names the content of a part that is one block. */
export async function hashOf(db: Db, runId: number, part: RunPart): Promise<string | undefined> {
  const row = await blocksOf(db, runId, part).clearSelect().select("hash").executeTakeFirst();
  return row?.hash.toString("hex");
}
