import { unescape as percentDecoded } from "node:querystring";
import type { Readable } from "node:stream";
import { agentThrough, proxyFor } from "../outbound-proxy.ts";
import type { Settings } from "../settings.ts";
import { checkedForProxy, publicOnly, refusePrivateLiteral } from "./public-target.ts";
import { Setback } from "./setback.ts";

const timeoutMs = 10_000;

interface Posting {
  readonly url: string;
  readonly body: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** For a service that answers 200, and tells of a failure in the text. */
  readonly statusIn?: (answer: string) => number | undefined;
}

/** `Retry-After` holds seconds or a date. */
function waitAskedFor(header: string | string[] | undefined): number | undefined {
  const [value = ""] = [header ?? []].flat();
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  const wait = Date.parse(value) - Date.now();
  return wait > 0 ? wait : undefined;
}

function setbackOf(status: number, retryAfter: number | undefined): Setback {
  if (status === 410) return new Setback("The receiver answered 410: it wants no more messages.", { gone: true });
  const hint = status >= 300 && status < 400 ? " Redirects are not followed: give the final URL." : "";
  return new Setback(`The receiver answered ${status}.${hint}`, { retryAfter });
}

async function startOf(answer: Readable): Promise<string> {
  let text = "";
  for await (const chunk of answer) {
    text += chunk;
    if (text.length > 1000) break;
  }
  return text;
}

function credentialsOf({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(percentDecoded(`${username}:${password}`)).toString("base64")}` };
}

async function wayTo(url: URL, proxy: URL | null, settings: Settings) {
  const guarded = !settings.notifyPrivateTargets;
  if (guarded) refusePrivateLiteral(url);
  if (proxy) {
    const { origin } = guarded ? await checkedForProxy(url, settings.notifyPublicHosts) : url;
    return { origin, agent: await agentThrough(proxy) };
  }
  const { Agent } = await import("undici");
  return { origin: url.origin, agent: new Agent({ connect: guarded ? { lookup: publicOnly } : {} }) };
}

/** Posts JSON. Anything but a 2xx fails, and a redirect is not followed. */
export async function post(settings: Settings, { url: target, body, headers, statusIn }: Posting): Promise<void> {
  const url = new URL(target);
  const proxy = proxyFor(settings.proxy, url);
  const { origin, agent } = await wayTo(url, proxy, settings);
  // A signal would not end the wait for a proxy that never opens its tunnel.
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    void agent.destroy();
  }, timeoutMs);
  try {
    const own = { host: url.host, "content-type": "application/json", "user-agent": "driftsift" };
    const response = await agent.request({
      origin,
      path: url.pathname + url.search,
      method: "POST",
      headers: { ...own, ...credentialsOf(url), ...headers },
      body,
    });
    response.body.on("error", () => {});
    const status = statusIn?.(await startOf(response.body)) ?? response.statusCode;
    if (status < 200 || status >= 300) throw setbackOf(status, waitAskedFor(response.headers["retry-after"]));
  } catch (caught) {
    const error = isLate ? new Error(`No answer within ${timeoutMs / 1000} seconds.`) : caught;
    if (proxy && error instanceof Error) error.message = `Through the proxy ${proxy.host}: ${error.message}`;
    throw error;
  } finally {
    clearTimeout(timer);
    await agent.destroy();
  }
}
