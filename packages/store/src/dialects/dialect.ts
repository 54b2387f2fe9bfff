import type { Dialect as KyselyDialect, RawBuilder } from "kysely";
import type { Db } from "../schema.ts";

export type Trouble = "full" | "unavailable";

/** Every difference between the databases, by name. */
export interface Dialect {
  readonly reads: KyselyDialect;
  /** Apart from `reads`, so that writers who wait for a lock never hold up a page. */
  readonly writes: KyselyDialect;
  readonly columnTypes: { readonly id: string; readonly text: string; readonly blob: string };
  /** Yields a row when the named table exists. */
  tableExists(name: string): RawBuilder<unknown>;
  /** Held to the end of the transaction, so that replicas migrate once. */
  readonly migrationLock: RawBuilder<unknown> | null;
  /** Makes every later read of the transaction see one moment. */
  readonly snapshotIsolation: RawBuilder<unknown> | null;
  /** After rows were inserted with their own ids. */
  resetSequence(table: string): RawBuilder<unknown> | null;
  /** Settings that are stored in the database. Called once its version is known to be ours. */
  configure(): Promise<void>;
  backUpBeforeMigration(label: string): Promise<void>;
  /** In bytes, once all that `db` sees is in its final place. Null where the disk is out of sight. */
  diskSpace(db: Db): Promise<{ free: number; total: number } | null>;
  /** Gives the space of deleted rows back. */
  reclaim(): Promise<void>;
  /** Rewrites the files, so that nothing of a deleted row is left in them. */
  erase(): Promise<void>;
  /** For a first connection that failed because of how it is set up. */
  remedyFor?(error: unknown): string | null;
  troubleOf(error: unknown): Trouble | null;
}

export const codeOf = (error: unknown): string =>
  error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : "";
