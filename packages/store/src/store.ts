import { CamelCasePlugin, Kysely, sql } from "kysely";
import type { Dialect } from "./dialects/dialect.ts";
import { type Location, openDialect } from "./dialects/open.ts";
import type { Db, Tables } from "./schema.ts";

export interface Store {
  /** For reads. */
  readonly db: Db;
  readonly dialect: Dialect;
  /** One transaction: all of it is durable when this resolves, or none of it is stored. */
  write<T>(work: (db: Db) => Promise<T>): Promise<T>;
  /** Reads that all see one moment. */
  snapshot<T>(work: (db: Db) => Promise<T>): Promise<T>;
  ping(): Promise<void>;
  close(): Promise<void>;
}

export async function openStore(location: Location): Promise<Store> {
  const dialect = await openDialect(location);
  const plugins = [new CamelCasePlugin()];
  const db = new Kysely<Tables>({ dialect: dialect.reads, plugins });
  const writer = new Kysely<Tables>({ dialect: dialect.writes, plugins });
  const writing = new Set<Promise<unknown>>();

  return {
    db,
    dialect,
    write(work) {
      const transaction = writer.transaction().execute(work);
      writing.add(transaction);
      return transaction.finally(() => writing.delete(transaction));
    },
    snapshot: (work) =>
      db.transaction().execute(async (transaction) => {
        await dialect.snapshotIsolation?.execute(transaction);
        return work(transaction);
      }),
    ping: async () => void (await db.selectFrom("installation").select("name").limit(1).execute()),
    async close() {
      await Promise.allSettled(writing);
      for (const connection of [db, writer]) {
        // Kysely closes only a driver that it has started.
        await sql`select 1`.execute(connection).catch(() => {});
        await connection.destroy();
      }
    },
  };
}
