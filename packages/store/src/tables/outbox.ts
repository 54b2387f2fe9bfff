import type { Generated } from "kysely";
import type { InProject } from "./columns.ts";

export interface OutboxTables {
  channels: InProject & {
    name: string;
    kind: "webhook" | "slack" | "teams" | "email";
    target: string;
    sealed: string;
    events: string;
    /** The end of the last week whose summary it was sent. */
    summaryThrough: Generated<string>;
    /** Its receiver asked for a pause until then. */
    heldUntil: Generated<string>;
    /** When its receiver answered 410. */
    goneAt: string | null;
  };
  deliveries: InProject & {
    channelId: number;
    /** Set on a message about the news of runs. */
    streamId: number | null;
    runId: number | null;
    publicId: string;
    createdAt: string;
    message: string;
    state: "pending" | "delivered" | "failed";
    attempts: number;
    nextAttemptAt: string | null;
    error: string | null;
    /** JSON: the recipients who have a mail that others are still owed. */
    reached: Generated<string>;
  };
}
