// What a finding says of each of its hosts, and of them all.
import type { Grounds } from "../model.ts";
import { reasonOf } from "../rules/index.ts";
import { onSomeHosts } from "../text/wording.ts";
import { type Account, countedHosts, entryKey, type HostCondition, type Tracked, urgencyTest } from "./tracked.ts";
import { groundsDuring, spanning } from "./windows.ts";

type Told = Pick<Tracked, "hosts" | "accounts" | "overruled" | "standing" | "summary">;

/** Hosts of which the same is said share one account. */
export function merged(accounts: readonly Account[]): Account[] {
  const alike = new Map<string, Account & { hosts: string[] }>();
  for (const { hosts, ...rest } of accounts) {
    const key = JSON.stringify(rest);
    const account = alike.get(key) ?? { ...rest, hosts: [] };
    alike.set(key, account);
    for (const host of hosts) account.hosts.push(host);
  }
  return [...alike.values()];
}

/** Looks up the account of a host's evidence. Noise and silenced writes have none. */
export function accountsIn({ accounts = [] }: Pick<Tracked, "accounts">) {
  const byEntry = new Map(
    accounts.flatMap((each) => each.hosts.map((host) => [entryKey(host, each.fingerprint), each])),
  );
  return ([host, fingerprint]: HostCondition) => byEntry.get(entryKey(host, fingerprint));
}

/** What is most pressing in it: its unmuted drift, say, rather than what has been put right. */
function pressingHosts(finding: Told, among = finding.hosts): HostCondition[] {
  const counted = countedHosts({ ...finding, hosts: among });
  const byUrgency = new Map<number, HostCondition[]>();
  const urgency = urgencyTest(finding.standing.mutes);
  for (const entry of counted.length ? counted : among)
    byUrgency.get(urgency(entry))?.push(entry) ?? byUrgency.set(urgency(entry), [entry]);
  return byUrgency.get(Math.max(...byUrgency.keys())) ?? [];
}

/** The paths and names that its most pressing evidence is about. */
export function thingsOf(finding: Told): string[] {
  const accounts = new Set(pressingHosts(finding).map(accountsIn(finding)));
  return [...new Set([...accounts].flatMap((account) => account?.things ?? []))];
}

const wordsFor = (summary: Grounds | string) => (typeof summary === "string" ? summary : reasonOf(summary));

/** A sentence about its newest pressing edit, which names the hosts that it holds for unless that is all of them. */
export function summaryOf(finding: Told, onlyHost?: string): string {
  const entries = finding.hosts.filter(([host]) => onlyHost === undefined || host === onlyHost);
  const accountOf = accountsIn(finding);
  const pressing = pressingHosts(finding, entries).flatMap((entry) => {
    const account = accountOf(entry);
    return account ? { ...account, host: entry[0] } : [];
  });
  const seenAt = ({ window }: Account) => window?.to ?? "";
  const lead = pressing.reduce(
    (newest, each) => (newest && seenAt(newest) >= seenAt(each) ? newest : each),
    pressing[0],
  );
  if (!lead) return wordsFor(finding.summary);

  const alike = pressing.filter(({ fingerprint }) => fingerprint === lead.fingerprint);
  const reason = reasonOf(groundsDuring(lead.grounds, spanning(alike.flatMap(({ window }) => window ?? []))));
  const named = new Set(alike.map(({ host }) => host));
  if (entries.every(([host]) => named.has(host))) return reason;
  const others = pressing.flatMap(({ host }) => (named.has(host) ? [] : host));
  return onSomeHosts(named, reason, others);
}
