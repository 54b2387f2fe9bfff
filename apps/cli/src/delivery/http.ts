import { EnvHttpProxyAgent, fetch, type Headers } from "undici";
import { messageOf } from "../exit.ts";

export interface HttpRequest {
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body?: Buffer | string;
}

export interface HttpAnswer {
  readonly status: number;
  readonly headers: Headers;
  /** Undefined where the body is no JSON object or list, such as a proxy's error page. */
  readonly json: Record<string, unknown> | undefined;
}

/** curl, git and Ansible take `proxy:3128` without a scheme, so that is how it is often set. */
function proxyIn(name: string): string {
  const given = process.env[name] || process.env[name.toUpperCase()] || "";
  return given === "" || given.includes("://") ? given : `http://${given}`;
}

let agent: EnvHttpProxyAgent | undefined;

/** One request, through the proxy that the environment names. With no answer, it throws the cause in a few words. */
export async function send(url: string, request: HttpRequest, timeoutMs: number): Promise<HttpAnswer> {
  try {
    // Plain HTTP is not tunnelled: most proxies allow CONNECT to port 443 only.
    const proxies = { httpProxy: proxyIn("http_proxy"), httpsProxy: proxyIn("https_proxy"), proxyTunnel: false };
    agent ??= new EnvHttpProxyAgent(proxies);
    const signal = AbortSignal.timeout(timeoutMs);
    const response = await fetch(url, { ...request, dispatcher: agent, redirect: "manual", signal });
    return { status: response.status, headers: response.headers, json: jsonObjectIn(await response.text()) };
  } catch (error) {
    if (!agent) throw new Error("HTTPS_PROXY and HTTP_PROXY must be URLs such as http://proxy.example.org:3128");
    let cause = error;
    while (cause instanceof Error && cause.cause instanceof Error) cause = cause.cause;
    throw new Error(messageOf(cause) || (cause instanceof Error && "code" in cause ? String(cause.code) : "no answer"));
  }
}

function jsonObjectIn(text: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

export function retryAfterMs({ headers }: HttpAnswer): number | undefined {
  const header = headers.get("retry-after");
  if (!header) return undefined;
  const delay = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(delay) ? undefined : delay;
}
