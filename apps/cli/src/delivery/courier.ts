import type { UploadAnswer } from "@driftsift/contract";
import { counted } from "@driftsift/verdict";
import { warn } from "../terminal.ts";
import { type Client, RequestError } from "./client.ts";
import type { Destination } from "./destination.ts";
import { KEEP_DAYS, type Spool } from "./spool.ts";

/** Uploads to one project. After an outage or a refused token it stops trying, so a backlog waits only once. */
export class Courier {
  private blockedBy: RequestError | undefined;
  private readonly client: Client;
  private readonly spool: Spool;
  private readonly destination: Destination;

  constructor(client: Client, spool: Spool, destination: Destination) {
    this.client = client;
    this.spool = spool;
    this.destination = destination;
  }

  async send(bytes: Buffer, destination = this.destination): Promise<UploadAnswer | RequestError> {
    if (this.blockedBy) return this.blockedBy;
    try {
      return await this.client.upload(destination, bytes);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.kind !== "input") this.blockedBy = error;
      return error;
    }
  }

  /** Sends what earlier jobs left behind, before the new run that is judged against them. */
  async sendSpooled(exceptFile?: string): Promise<RequestError | undefined> {
    let sent = 0;
    for (const entry of this.spool.waiting(this.destination)) {
      if (entry.file === exceptFile) continue;
      const bytes = entry.read();
      const answer = bytes.length > 0 ? await this.send(bytes, entry.label) : undefined;
      if (!(answer instanceof RequestError)) {
        entry.remove();
        if (answer) sent++;
      } else if (answer.kind === "input") {
        warn(`The spooled run ${entry.file} was refused, and stays until it expires: ${answer.message}`);
      } else break;
    }
    if (sent > 0) warn(`Sent ${counted(sent, "run")} from the spool.`);
    return this.blockedBy;
  }

  announceSpooled(count: number, cause: RequestError): void {
    warn(cause.message);
    const next = this.spool.isFallback
      ? "Point DRIFTSIFT_SPOOL_DIR there for the next upload to send it."
      : `The next upload to this project within ${KEEP_DAYS} days sends what is there.`;
    warn(`Kept ${counted(count, "run")} in the spool, ${this.spool.folder}. ${next}`);
  }
}
