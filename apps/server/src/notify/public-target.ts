// Whoever may add a channel must not be able to make the server call into its own network.
import dns from "node:dns";
import type { LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { hostOf, isWithin } from "../outbound-proxy.ts";

/** Slack, Discord, and the three homes of a Teams webhook. */
const chatServices = [
  "hooks.slack.com",
  "discord.com",
  "webhook.office.com",
  "logic.azure.com",
  "api.powerplatform.com",
];

export const isPublicAddress = (address: string) => ipaddr.process(address).range() === "unicast";

function refusalOf(addresses: readonly string[]): Error | null {
  const barred = addresses.find((address) => !isPublicAddress(address));
  const remedy = "The server's operator can allow those with DRIFTSIFT_NOTIFY_PRIVATE_TARGETS=true.";
  return barred ? new Error(`${barred} is a private or link-local address. ${remedy}`) : null;
}

/** A socket looks nothing up for a URL that holds an address. */
export function refusePrivateLiteral(url: URL): void {
  const refusal = ipaddr.isValid(hostOf(url)) && refusalOf([hostOf(url)]);
  if (refusal) throw refusal;
}

/** Checks the very addresses that the socket will connect to, so a name cannot resolve differently in between. */
export const publicOnly: LookupFunction = (hostname, options, done) =>
  dns.lookup(hostname, options, (error, found, family) => {
    if (error) return done(error, found, family);
    done(refusalOf([found].flat().map((each) => (typeof each === "string" ? each : each.address))), found, family);
  });

/**
 * What to ask a proxy for. It could get another answer for a name than we did, so plain HTTP asks for the address that
 * was checked. HTTPS keeps its name, which proxies filter by: the certificate then shows that it is the same host.
 */
export async function checkedForProxy(url: URL, publicHosts: readonly string[]): Promise<URL> {
  const host = hostOf(url);
  const found = await dns.promises.lookup(host, { all: true }).catch(() => []);
  const refusal = refusalOf(found.map(({ address }) => address));
  if (refusal) throw refusal;
  const first = found.find(({ family }) => family === 4) ?? found[0];
  if (!first) {
    if ([...chatServices, ...publicHosts].some((domain) => isWithin(host, domain))) return url;
    throw new Error(
      `The server cannot look up ${host}, so it cannot tell that the proxy would reach a public address. If it is one, the server's operator can list it in DRIFTSIFT_NOTIFY_PUBLIC_HOSTS.`,
    );
  }
  if (url.protocol === "https:") return url;
  return Object.assign(new URL(url), { hostname: first.family === 6 ? `[${first.address}]` : first.address });
}
