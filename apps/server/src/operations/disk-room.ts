// Deleting takes room too, and so does signing in to do it. So some is held back, and given up when the disk is full.
import { randomBytes } from "node:crypto";
import { rm, stat, writeFile } from "node:fs/promises";
import { type Db, installation, type Location, type Store } from "@driftsift/store";
import { diskIsFull } from "../trouble.ts";

/** Twice what SQLite's log may keep, which is where pruning writes. */
const largestReserve = 32 * 2 ** 20;
const largestShareOfDisk = 1 / 10;
/** A disk with less than this is full, whether or not a write has failed yet. */
const leastRoom = 2 ** 19;
/** A load balancer asks far more often than it is worth trying a write. */
const probeEveryMs = 3000;

async function lacksRoom(store: Store, db: Db): Promise<boolean> {
  const space = await store.dialect.diskSpace(db);
  return space !== null && space.free < leastRoom;
}

/** SQLite commits what fits in its log alone. The next checkpoint would then take the reserve, before pruning could. */
export function writeIfItFits<T>(store: Store, work: (db: Db) => Promise<T>): Promise<T> {
  return store.write(async (db) => {
    const result = await work(db);
    if (await lacksRoom(store, db)) throw diskIsFull();
    return result;
  });
}

export interface DiskRoom {
  /** A write failed for lack of room. */
  ranOut(): Promise<void>;
  /** Stays true until there is room for the reserve again, and as much beside it. `now` tries that without delay. */
  isFull(options?: { now: boolean }): Promise<boolean>;
}

/** PostgreSQL's disk is out of sight, so there only a write shows how it stands. */
export async function watchDiskRoom(store: Store, database: Location): Promise<DiskRoom> {
  const reserve = database.kind === "sqlite" ? `${database.file}.reserve` : null;
  let full = false;
  let triedAt = 0;
  let trying: Promise<void> | undefined;

  /** Answers whether the disk has room for it. */
  async function holdBack(file: string): Promise<boolean> {
    const space = await store.dialect.diskSpace(store.db);
    if (!space) return true;
    const wanted = Math.floor(Math.min(largestReserve, space.total * largestShareOfDisk));
    if (((await stat(file).catch(() => null))?.size ?? 0) >= wanted) return true;
    if (space.free < 2 * wanted) return false;
    // Random, since a file system that compresses would hold nothing back for zeros. A quota may refuse it all the same.
    await writeFile(file, randomBytes(wanted), { mode: 0o600 }).catch(() => rm(file, { force: true }));
    return true;
  }

  async function ranOut(): Promise<void> {
    full = true;
    triedAt = Date.now();
    if (reserve) await rm(reserve, { force: true });
  }

  async function tryAgain(): Promise<void> {
    triedAt = Date.now();
    if (reserve && !(await holdBack(reserve))) return;
    try {
      await store.write((db) => installation.writeAndRemove(db, randomBytes(leastRoom / 2).toString("hex")));
      full = false;
    } catch (error) {
      if (store.dialect.troubleOf(error) !== "full") throw error;
      await ranOut();
    }
  }

  if (reserve) await holdBack(reserve);
  return {
    ranOut,
    async isFull({ now } = { now: false }) {
      if (!full && (await lacksRoom(store, store.db))) await ranOut();
      if (full && (now || Date.now() - triedAt > probeEveryMs)) {
        trying ??= tryAgain().finally(() => {
          trying = undefined;
        });
        await trying;
      }
      return full;
    },
  };
}
