import { audit, type Db } from "@driftsift/store";
import { now } from "../time.ts";

/** Written in the transaction that does the thing, so the log neither misses nor invents it. */
export const audited = (db: Db, actor: string, projectId: number | null, action: string, detail = "") =>
  audit.add(db, { at: now(), actor, projectId, action, detail });
