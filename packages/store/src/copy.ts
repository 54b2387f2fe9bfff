import { createHash } from "node:crypto";
import { type Kysely, sql } from "kysely";
import { StoreRefusal } from "./migrate.ts";
import type { Db, Tables } from "./schema.ts";
import type { Store } from "./store.ts";

type Row = Record<string, unknown>;
const id = ["id"];

/** Every table with its primary key, each after the tables that it refers to. */
const primaryKeys: Record<keyof Tables, readonly string[]> = {
  installation: ["name"],
  users: id,
  sessions: ["hash"],
  signInAttempts: id,
  projects: id,
  members: ["projectId", "userId"],
  links: id,
  tokens: id,
  audit: id,
  environments: id,
  streams: id,
  hosts: id,
  hostRebuilds: id,
  tasks: id,
  noise: ["taskId"],
  runs: id,
  runUploaders: ["runId", "tokenId"],
  blocks: id,
  runBlocks: ["runId", "part", "firstLine"],
  runTasks: ["runId", "taskId"],
  runHosts: ["runId", "hostId"],
  lastLooks: ["hostId", "streamId"],
  plans: id,
  memory: ["environmentId", "generation", "supersededBy", "shard"],
  checkpoints: ["environmentId", "generation", "sortKey"],
  findings: id,
  findingHosts: ["findingId", "hostId"],
  findingSteps: id,
  findingEdits: id,
  corrections: id,
  knownEvidence: ["taskId", "fingerprint"],
  news: id,
  channels: id,
  deliveries: id,
};

const untyped = (db: Db) => db as unknown as Kysely<Record<string, Row>>;
const sqlName = (table: string) => table.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Hands over the rows in pages, and answers a digest of them all. */
async function scan(
  db: Db,
  table: string,
  key: readonly string[],
  take?: (rows: Row[]) => Promise<void>,
): Promise<string> {
  const digest = createHash("sha256");
  const columns = sql.join(key.map((column) => sql.ref(column)));
  for (let last: Row | undefined; ; ) {
    let query = untyped(db).selectFrom(table).selectAll().orderBy(columns).limit(500);
    if (last) query = query.where(sql<boolean>`(${columns}) > (${sql.join(key.map((column) => last?.[column]))})`);
    const rows = await query.execute();
    if (!rows.length) return digest.digest("hex");
    for (const value of rows.flatMap(Object.values))
      digest.update(Buffer.isBuffer(value) ? value : `${JSON.stringify(value)},`);
    await take?.(rows);
    last = rows.at(-1);
  }
}

export interface CopyProgress {
  readonly table: string;
  readonly copied: number;
  readonly total: number;
}

/** Copies one moment of an installation into an empty, migrated database, reads it back, and keeps it only if equal. */
export function copyStore(source: Store, target: Store, report: (progress: CopyProgress) => void): Promise<number> {
  return source.snapshot((from) =>
    target.write(async (to) => {
      for (const table of ["projects", "users"] as const) {
        if (await to.selectFrom(table).select("id").executeTakeFirst()) {
          throw new StoreRefusal(`The target database already has ${table}. Copy into an empty one.`);
        }
      }
      // All that a server leaves in a database that nobody has used.
      await to.deleteFrom("installation").execute();
      await to.deleteFrom("links").execute();

      let total = 0;
      for (const table of Object.keys(primaryKeys)) {
        const counted = await untyped(from)
          .selectFrom(table)
          .select(sql<number>`count(*)`.as("rows"))
          .executeTakeFirstOrThrow();
        total += counted.rows;
      }
      let copied = 0;
      for (const [table, key] of Object.entries(primaryKeys)) {
        const sent = await scan(from, table, key, async (rows) => {
          await untyped(to).insertInto(table).values(rows).execute();
          copied += rows.length;
          report({ table: sqlName(table), copied, total });
        });
        if (sent !== (await scan(to, table, key))) {
          throw new StoreRefusal(
            `Table ${sqlName(table)} reads back differently from how it was sent, so nothing was kept.`,
          );
        }
        if (key === id) await target.dialect.resetSequence(sqlName(table))?.execute(to);
      }
      return copied;
    }),
  );
}
