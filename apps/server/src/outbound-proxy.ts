// How the server's own requests leave: straight, or through the proxy that the environment names.
import ipaddr from "ipaddr.js";

export interface ProxySettings {
  readonly http: string | undefined;
  readonly https: string | undefined;
  /** The entries of NO_PROXY. */
  readonly except: readonly string[];
}

/** Without the brackets that an IPv6 address has in a URL. */
export const hostOf = (url: URL) => url.hostname.replace(/^\[|\]$/g, "");

/** `example.org`, `.example.org` and `*.example.org` each cover that name and all names under it. */
export const isWithin = (host: string, domain: string) =>
  `.${host}`.endsWith(`.${domain.toLowerCase().replace(/^\*?\./, "")}`);

function isExcepted(url: URL, entry: string): boolean {
  const host = hostOf(url);
  if (entry === "*" || entry === host) return true;
  if (ipaddr.isValidCIDR(entry)) {
    const [range, bits] = ipaddr.parseCIDR(entry);
    const address = ipaddr.isValid(host) ? ipaddr.parse(host) : null;
    return address?.kind() === range.kind() && address.match(range, bits);
  }
  const [, name = entry, port] = /^(.+):(\d+)$/.exec(entry) ?? [];
  const ownPort = url.port || (url.protocol === "https:" ? "443" : "80");
  return (!port || port === ownPort) && isWithin(url.hostname, name);
}

/** Decided here, and not inside undici's agent, because the guard against private targets has to know the way. */
export function proxyFor({ http, https, except }: ProxySettings, url: URL): URL | null {
  const given = url.protocol === "https:" ? (https ?? http) : http;
  if (!given || except.some((entry) => isExcepted(url, entry))) return null;
  const proxy = URL.parse(given.includes("://") ? given : `http://${given}`);
  if (!proxy || !/^https?:$/.test(proxy.protocol))
    throw new Error("The server's HTTPS_PROXY or HTTP_PROXY must be a URL such as http://proxy.example.org:3128.");
  return proxy;
}

/** Plain HTTP is not tunnelled: most proxies allow CONNECT to port 443 only. */
export async function agentThrough(proxy: URL) {
  const { ProxyAgent } = await import("undici");
  return new ProxyAgent({ uri: proxy.href, proxyTunnel: false });
}
