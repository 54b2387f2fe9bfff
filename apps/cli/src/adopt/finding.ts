// Reads a finding from the server, for `adopt` and `revert`.
import type { FindingDetail, FindingOutline } from "@driftsift/contract";
import { someOf } from "@driftsift/verdict";
import { Client, fromServer } from "../delivery/client.ts";
import { serverOf } from "../delivery/destination.ts";
import { UsageError } from "../exit.ts";
import { findingIdIn } from "../findings/finding-id.ts";
import type { ServerOptions } from "../options.ts";
import { warn } from "../terminal.ts";

export interface FindingOptions extends ServerOptions {
  readonly format: "text" | "json" | "markdown";
  readonly limit?: string;
  readonly inventory?: string;
}

export interface OpenFinding {
  readonly client: Client;
  readonly finding: FindingDetail;
  /** Of the hosts that `--limit` leaves. */
  readonly outline: FindingOutline;
}

function limited(outline: FindingOutline, { hosts }: FindingDetail, limit: string | undefined): FindingOutline {
  if (limit === undefined) return outline;
  const names = hosts.includes(limit) ? [limit] : limit.split(",").map((name) => name.trim());
  const stranger = names.find((name) => !hosts.includes(name));
  if (stranger !== undefined)
    throw new UsageError(`--limit takes the finding's hosts by name, and "${stranger}" is not one.`);
  const without = names.filter(
    (name) => !outline.hosts.includes(name) && !outline.sightings.some(({ host }) => host === name),
  );
  if (without.length > 0) warn(`The edit is gone or muted on ${someOf(without)}.`);
  const sightings = outline.sightings.filter(({ host }) => names.includes(host));
  return { ...outline, hosts: outline.hosts.filter((host) => names.includes(host)), sightings };
}

export async function openFinding(given: string, options: FindingOptions): Promise<OpenFinding> {
  const id = findingIdIn(given);
  const client = new Client(serverOf(options, "a token with the scope `read`"), options);
  const finding = await fromServer(client.call("GET /findings/:id", { params: { id } }));
  const outline = await fromServer(client.call("GET /findings/:id/outline", { params: { id } }));
  return { client, finding, outline: limited(outline, finding, options.limit) };
}
