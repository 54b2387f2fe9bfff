import type { FindingEdit, FindingFilter } from "@driftsift/contract";
import type { Client } from "../delivery/client.ts";
import { UsageError } from "../exit.ts";
import type { ConnectionOptions } from "../options.ts";

export interface FindingsOptions extends ConnectionOptions {
  readonly format: "text" | "json" | "markdown";
  readonly state: NonNullable<FindingFilter["state"]> | "all";
  readonly kind: NonNullable<FindingFilter["kind"]> | "all";
  readonly environment?: string;
  readonly playbook?: string;
  readonly host?: string;
  readonly assignee?: string;
  readonly diff?: boolean;
  readonly reason?: string;
  readonly until?: string;
  readonly resolution?: FindingEdit["resolution"];
  readonly to?: string;
  readonly text?: string;
}

const hoursIn = { h: 1, d: 24, w: 168 } as const;

/** The server reads dates, and says what is wrong with one. */
function endOf(until: string | undefined): string | undefined {
  const [, count, unit] = /^(\d{1,5}) ?([hdw])$/.exec(until ?? "") ?? [];
  return unit
    ? new Date(Date.now() + Number(count) * hoursIn[unit as keyof typeof hoursIn] * 3_600_000).toISOString()
    : until;
}

/** A member's id, or null for `none`. */
export async function memberNamed(client: Client, project: string, given: string): Promise<string | null> {
  if (given === "none") return null;
  const members = await client.all("GET /projects/:project/members", { params: { project } });
  const same = (text: string) => text.toLowerCase() === given.trim().toLowerCase();
  const [member, other] = members.filter(({ id, email, name }) => id === given || same(email) || same(name));
  if (!member) throw new UsageError(`No member of ${project} has the address or name ${given}.`);
  if (other) throw new UsageError(`Several members are called ${given}. Give the address.`);
  return member.id;
}

type Decide = (options: FindingsOptions, memberId: (given: string) => Promise<string | null>) => Promise<FindingEdit>;

export const decisions = new Map<string, Decide>([
  ["acknowledge", async ({ reason }) => ({ state: "acknowledged", reason })],
  ["reopen", async ({ reason }) => ({ state: "open", reason })],
  ["close", async ({ reason, resolution }) => ({ state: "closed", reason, resolution })],
  [
    "mute",
    async ({ reason, until, host }) => {
      if (!reason?.trim()) throw new UsageError("Say why with --reason, for whoever finds the mute later.");
      return { state: "muted", reason, until: endOf(until), hosts: host?.split(",").map((name) => name.trim()) };
    },
  ],
  [
    "assign",
    async ({ to }, memberId) => {
      if (!to) throw new UsageError("Say to whom with --to: an address, a name or none.");
      return { assignee: await memberId(to) };
    },
  ],
]);
