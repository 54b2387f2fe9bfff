import { statfsSync, statSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { SqliteDialect, SqliteDriver, sql } from "kysely";
import { codeOf, type Dialect } from "./dialect.ts";

const longestWaitMs = 120_000;
const isBusy = (error: unknown) => codeOf(error).startsWith("SQLITE_BUSY");

/** SQLite's own busy handler sleeps on the calling thread, which would stall every read that the thread serves. */
async function whenFree(attempt: () => unknown): Promise<void> {
  const deadline = Date.now() + longestWaitMs;
  for (;;) {
    try {
      attempt();
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      await sleep(2 + Math.random() * 8);
    }
  }
}

class WritingDriver extends SqliteDriver {
  readonly #database: Database.Database;

  constructor(database: Database.Database) {
    super({ database });
    this.#database = database;
  }

  // A deferred transaction that has read cannot wait for the lock when it comes to write.
  override beginTransaction(): Promise<void> {
    return whenFree(() => this.#database.exec("begin immediate"));
  }

  // On a full disk SQLite has rolled back already, and a second attempt would hide the cause.
  override async rollbackTransaction(): Promise<void> {
    if (this.#database.inTransaction) this.#database.exec("rollback");
  }
}

class WritingDialect extends SqliteDialect {
  readonly #database: Database.Database;

  constructor(database: Database.Database) {
    super({ database });
    this.#database = database;
  }

  override createDriver(): WritingDriver {
    return new WritingDriver(this.#database);
  }
}

export function sqlite(file: string): Dialect {
  const connect = (timeout: number) => {
    const database = new Database(file, { timeout });
    database.pragma("foreign_keys = on");
    // An upload is acknowledged as durable, so its commit must survive a power cut.
    database.pragma("synchronous = full");
    database.pragma(`journal_size_limit = ${16 * 2 ** 20}`);
    return database;
  };
  const reader = connect(5000);
  const writer = connect(5000);
  writer.pragma("busy_timeout = 0");

  async function maintain(work: (database: Database.Database) => Promise<void>): Promise<void> {
    const database = connect(1000);
    await work(database).finally(() => database.close());
  }
  const emptyLog = (database: Database.Database) =>
    whenFree(() => {
      const blocked = database.pragma("wal_checkpoint(truncate)", { simple: true });
      if (blocked) throw new Database.SqliteError("a reader holds the log", "SQLITE_BUSY");
    });

  return {
    reads: new SqliteDialect({ database: reader }),
    writes: new WritingDialect(writer),
    columnTypes: { id: "integer primary key autoincrement", text: "text", blob: "blob" },
    tableExists: (name) => sql`select 1 from sqlite_master where type = 'table' and name = ${name}`,
    migrationLock: null,
    snapshotIsolation: null,
    resetSequence: () => null,
    configure: () =>
      whenFree(() => {
        if (writer.pragma("page_count", { simple: true }) === 0) writer.pragma("auto_vacuum = incremental");
        writer.pragma("journal_mode = wal");
      }),
    async backUpBeforeMigration(label) {
      const copy = `${file}.before-${label}`;
      writeFileSync(copy, "", { mode: 0o600 });
      reader.prepare("vacuum into ?").run(copy);
    },
    async diskSpace(db) {
      const { rows } = await sql<{ bytes: number }>`
        select page_count * page_size as bytes from pragma_page_count, pragma_page_size`.execute(db);
      // A new page is written twice: to the log at its commit, and to the file at a later checkpoint.
      const owedToFile = Math.max(0, (rows[0]?.bytes ?? 0) - statSync(file).size);
      const owedToLog = Math.max(0, owedToFile - (statSync(`${file}-wal`, { throwIfNoEntry: false })?.size ?? 0));
      const { bavail, blocks, bsize } = statfsSync(file);
      return { free: bavail * bsize - owedToFile - owedToLog, total: blocks * bsize };
    },
    reclaim: () =>
      maintain(async (database) => {
        const freePages = Number(database.pragma("freelist_count", { simple: true }));
        for (let done = 0; done < freePages; done += 2000) {
          await whenFree(() => database.exec("pragma incremental_vacuum(2000)"));
          await sleep(10);
        }
        await emptyLog(database);
      }),
    erase: () =>
      maintain(async (database) => {
        await whenFree(() => database.exec("vacuum"));
        await emptyLog(database);
      }),
    troubleOf(error) {
      if (/^SQLITE_(FULL|IOERR_(WRITE|SHMSIZE|TRUNCATE|FSYNC))$/.test(codeOf(error))) return "full";
      return isBusy(error) ? "unavailable" : null;
    },
  };
}
