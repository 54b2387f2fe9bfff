import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir, hostname, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { messageOf } from "../exit.ts";
import { warn } from "../terminal.ts";
import type { Destination } from "./destination.ts";

const DAY_MS = 86_400_000;
export const KEEP_DAYS = 14;
const ENTRY_NAME = /^(\d{13}-[0-9a-f-]{36})\.(?:run|json|new)$/;

/** What stands beside a run in the spool. It never holds the token. */
interface Label extends Destination {
  /** While these processes live, the run is still being recorded. */
  readonly writers?: { readonly host: string; readonly pids: readonly number[] };
}

export class SpoolEntry {
  readonly file: string;
  private readonly stem: string;

  constructor(stem: string) {
    this.stem = stem;
    this.file = `${stem}.run`;
  }

  get label(): Label | undefined {
    try {
      return JSON.parse(readFileSync(`${this.stem}.json`, "utf8"));
    } catch {
      return undefined;
    }
  }

  /** Says what the run is for and, given `pids`, who is still writing it. */
  address(destination: Destination, pids?: readonly number[]): void {
    const label: Label = { ...destination, writers: pids && { host: hostname(), pids } };
    writeFileSync(`${this.stem}.new`, JSON.stringify(label), { mode: 0o600, flush: true });
    renameSync(`${this.stem}.new`, `${this.stem}.json`);
  }

  /** Empty if another process has just sent it. */
  read(): Buffer {
    return statSync(this.file, { throwIfNoEntry: false }) ? readFileSync(this.file) : Buffer.alloc(0);
  }

  remove(): void {
    for (const ending of ["run", "json", "new"]) rmSync(`${this.stem}.${ending}`, { force: true });
  }

  get idleMs(): number {
    const [stats] = ["run", "json", "new"].flatMap(
      (ending) => statSync(`${this.stem}.${ending}`, { throwIfNoEntry: false }) ?? [],
    );
    return stats ? Date.now() - stats.mtimeMs : 0;
  }
}

/** Runs that the server has yet to get. They are unredacted, so only their owner can read them. */
export class Spool {
  folder: string;
  /** The usual folder could not be written, so the next job will not look in this one. */
  isFallback = false;

  constructor() {
    const { DRIFTSIFT_SPOOL_DIR, XDG_STATE_HOME } = process.env;
    const state = XDG_STATE_HOME || join(homedir(), ".local/state");
    this.folder = resolve(DRIFTSIFT_SPOOL_DIR || join(state, "driftsift/spool"));
  }

  add(destination: Destination, bytes: Buffer, pids?: readonly number[]): SpoolEntry {
    try {
      return this.write(destination, bytes, pids);
    } catch (error) {
      const fallback = join(tmpdir(), `driftsift-spool-${randomUUID()}`);
      warn(`The spool cannot be written (${messageOf(error)}), so ${fallback} is used. Set DRIFTSIFT_SPOOL_DIR.`);
      this.folder = fallback;
      this.isFallback = true;
      return this.write(destination, bytes, pids);
    }
  }

  /** The runs for this server and project, oldest first. Deletes expired ones, whatever they were for. */
  waiting({ url, project }: Destination): SpoolEntry[] {
    const stems = new Set(this.fileNames().flatMap((name) => ENTRY_NAME.exec(name)?.[1] ?? []));
    return [...stems]
      .sort()
      .map((stem) => new SpoolEntry(join(this.folder, stem)))
      .filter((entry) => {
        const { label } = entry;
        if (entry.idleMs > KEEP_DAYS * DAY_MS) {
          const meantFor = label ? ` for ${label.project} at ${label.url}` : "";
          warn(`A spooled run${meantFor} expired unsent after ${KEEP_DAYS} days, and is deleted.`);
          entry.remove();
          return false;
        }
        return label?.url === url && label.project === project && !isBeingWritten(label, entry.idleMs);
      });
  }

  private fileNames(): string[] {
    try {
      return readdirSync(this.folder);
    } catch {
      return [];
    }
  }

  private write(destination: Destination, bytes: Buffer, pids?: readonly number[]): SpoolEntry {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const entry = new SpoolEntry(join(this.folder, `${Date.now()}-${randomUUID()}`));
    // The label comes last, so that half a file is never sent.
    writeFileSync(entry.file, bytes, { mode: 0o600, flag: "wx", flush: true });
    entry.address(destination, pids);
    return entry;
  }
}

function isBeingWritten({ writers }: Label, idleMs: number): boolean {
  if (!writers || idleMs > DAY_MS) return false;
  // Another machine's processes cannot be seen, so there only a long silence shows that they are gone.
  return writers.host === hostname() ? writers.pids.some(isAlive) : idleMs < DAY_MS / 8;
}

function isAlive(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}
