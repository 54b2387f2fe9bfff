import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { sql } from "kysely";
import type { Dialect } from "./dialects/dialect.ts";
import type { Db } from "./schema.ts";
import type { Store } from "./store.ts";

/** A database that cannot be used as it is. The message gives the remedy. */
export class StoreRefusal extends Error {}

interface Migration {
  up(db: Db, types: Dialect["columnTypes"]): Promise<void>;
}

async function appliedMigrations(db: Db, dialect: Dialect): Promise<string[]> {
  if (!(await dialect.tableExists("migrations").execute(db)).rows.length) return [];
  const { rows } = await sql<{ name: string }>`select name from migrations order by name`.execute(db);
  return rows.map((row) => row.name);
}

/** Brings the database up to this release, all or nothing. Answers the migrations that it applied. */
export async function migrate(store: Store, folder: string, { upgrade = true } = {}): Promise<string[]> {
  const { dialect } = store;
  const known = (await readdir(folder))
    .filter((file) => file.endsWith(".mjs"))
    .map((file) => basename(file, ".mjs"))
    .sort();

  async function pendingIn(db: Db): Promise<string[]> {
    const applied = await appliedMigrations(db, dialect);
    const unknown = applied.find((name) => !known.includes(name));
    if (unknown) {
      throw new StoreRefusal(
        `The database was written by a newer release of driftsift (it has migration ${unknown}), and was left untouched. ` +
          "Start that release again, or restore a backup from before the upgrade.",
      );
    }
    return known.filter((name) => !applied.includes(name));
  }

  const [first] = await pendingIn(store.db);
  if (first && !upgrade) {
    throw new StoreRefusal(
      "The database is not yet at this release, and was left untouched. Use the command of the release that runs on it, or start this release's server on it first.",
    );
  }
  await dialect.configure();
  if (!first) return [];
  if (first !== known[0]) await dialect.backUpBeforeMigration(first);

  return store.write(async (db) => {
    await dialect.migrationLock?.execute(db);
    await sql`create table if not exists migrations (name text primary key, applied_at text not null)`.execute(db);
    const pending = await pendingIn(db);
    for (const name of pending) {
      const migration: Migration = await import(pathToFileURL(join(folder, `${name}.mjs`)).href);
      await migration.up(db.withoutPlugins(), dialect.columnTypes);
      await sql`insert into migrations values (${name}, ${new Date().toISOString()})`.execute(db);
    }
    return pending;
  });
}
