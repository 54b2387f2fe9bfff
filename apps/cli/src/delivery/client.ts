import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { UploadAnswer } from "@driftsift/contract";
import { messageOf } from "../exit.ts";
import type { ServerOptions } from "../options.ts";
import { warn } from "../terminal.ts";
import type { Destination } from "./destination.ts";

/** "outage" passes by itself. "access" needs another token or address. "input" is about the file that was sent. */
type FailureKind = "outage" | "access" | "input";

export class RequestError extends Error {
  readonly kind: FailureKind;
  readonly retryAfterMs: number | undefined;

  constructor(kind: FailureKind, message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 15_000;

export const compressed = (bytes: Buffer): Buffer =>
  bytes[0] === 0x1f && bytes[1] === 0x8b ? bytes : gzipSync(bytes, { level: 3 });

export class Client {
  private readonly url: string;
  private readonly options: Pick<ServerOptions, "token" | "retries" | "timeout">;

  constructor(url: string, options: Pick<ServerOptions, "token" | "retries" | "timeout">) {
    this.url = url;
    this.options = options;
  }

  /** Safe to repeat: the server knows a run that it already has. */
  async upload({ project, query }: Destination, bytes: Buffer): Promise<UploadAnswer> {
    const path = `/projects/${project}/runs?${new URLSearchParams(query)}`;
    const answer = await this.request<UploadAnswer>(path, compressed(bytes));
    if (!Array.isArray(answer.runs)) throw new RequestError("outage", `${this.url} did not answer as driftsift does.`);
    return answer;
  }

  async all<Item>(path: string, limit = 500): Promise<Item[]> {
    const items: Item[] = [];
    let cursor: string | null = null;
    do {
      const query = new URLSearchParams({ limit: String(limit), ...(cursor && { cursor }) });
      const page: { items: Item[]; next: string | null } = await this.request(`${path}?${query}`);
      items.push(...page.items);
      cursor = page.next;
    } while (cursor);
    return items;
  }

  async request<Answer>(path: string, body?: Buffer): Promise<Answer> {
    const deadline = Date.now() + this.options.timeout * 1000;
    for (let failures = 0; ; ) {
      try {
        return await this.attempt(path, body, Math.max(1, deadline - Date.now()));
      } catch (error) {
        if (!(error instanceof RequestError) || error.kind !== "outage") throw error;
        // A server that says when to come back is busy, not down, so only the clock limits those tries.
        const backoff = Math.min(FIRST_DELAY_MS * 2 ** failures, LONGEST_DELAY_MS) * (0.75 + Math.random() / 2);
        const delay = Math.max(error.retryAfterMs ?? 0, backoff);
        if (error.retryAfterMs === undefined) failures++;
        if (this.options.retries === 0 || failures > this.options.retries || Date.now() + delay >= deadline)
          throw error;
        if (delay > 3000) warn(`${error.message} Trying again in ${Math.round(delay / 1000)} s.`);
        await sleep(delay);
      }
    }
  }

  private async attempt<Answer>(path: string, body: Buffer | undefined, timeoutMs: number): Promise<Answer> {
    const authorization = `Bearer ${this.options.token?.trim()}`;
    const sending = { "content-type": "application/octet-stream", "content-encoding": "gzip" };
    let response: Response;
    let text: string;
    try {
      response = await fetch(`${this.url}/api/v1${path}`, {
        method: body ? "POST" : "GET",
        headers: { authorization, ...(body && sending) },
        body,
        redirect: "manual",
        signal: AbortSignal.timeout(timeoutMs),
      });
      text = await response.text();
    } catch (error) {
      const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
      const code = cause instanceof Error && "code" in cause ? String(cause.code) : "no answer";
      throw new RequestError("outage", `${this.url} could not be reached (${messageOf(cause) || code}).`);
    }
    const answer = jsonObjectIn(text);
    if (response.ok && answer) return answer as Answer;
    throw this.failureOf(response, typeof answer?.detail === "string" ? answer.detail : undefined);
  }

  private failureOf({ status, headers }: Response, detail: string | undefined): RequestError {
    const answered = `${this.url} answered ${status}${detail ? `: ${detail}` : "."}`;
    if (status >= 300 && status < 400) {
      const target = headers.get("location")?.replace(/(?:\/api\/v1\/|\?).*/, "");
      return new RequestError("access", `${this.url} redirects to ${target}. Set DRIFTSIFT_URL to the final address.`);
    }
    if (status === 401 || status === 403 || (status === 404 && detail)) return new RequestError("access", answered);
    if (status === 413 || (detail && [400, 415, 422].includes(status)))
      return new RequestError("input", detail ?? answered);
    // Anything else is the server in trouble, or a proxy that stands in for it.
    return new RequestError("outage", answered, retryAfterMs(headers.get("retry-after")));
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

function retryAfterMs(header: string | null): number | undefined {
  if (!header) return undefined;
  const delay = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(delay) ? undefined : delay;
}
