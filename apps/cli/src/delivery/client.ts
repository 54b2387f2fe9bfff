import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Answer, Evidence, RouteName, Sent, UploadAnswer } from "@driftsift/contract";
import { messageOf, UsageError } from "../exit.ts";
import type { ServerOptions } from "../options.ts";
import { warn } from "../terminal.ts";
import type { Destination } from "./destination.ts";
import { type HttpAnswer, type HttpRequest, retryAfterMs, send } from "./http.ts";

/** "outage" passes by itself. "access" needs another token or address. "input" is about what was sent. */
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

interface Parts<Name extends RouteName> {
  readonly params?: Sent<Name, "params">;
  readonly query?: Sent<Name, "query">;
  /** A buffer is a recording. */
  readonly body?: Sent<Name, "body"> | Buffer;
}
type ItemOf<Name extends RouteName> = Answer<Name> extends { items: (infer Item)[] } ? Item : never;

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

  async upload({ project, query }: Destination, bytes: Buffer): Promise<UploadAnswer> {
    const answer = await this.call("POST /projects/:project/runs", { params: { project }, query, body: bytes });
    if (!Array.isArray(answer.runs)) throw new RequestError("outage", `${this.url} did not answer as driftsift does.`);
    return answer;
  }

  /** Every page of a list. `limit` in the query is the size of a page. */
  async all<Name extends RouteName>(name: Name, parts: Parts<Name>): Promise<ItemOf<Name>[]> {
    const items: ItemOf<Name>[] = [];
    let cursor: string | null = null;
    do {
      const query = { limit: 500, ...(parts.query as object), cursor } as Sent<Name, "query">;
      const page = (await this.call(name, { ...parts, query })) as { items: ItemOf<Name>[]; next: string | null };
      items.push(...page.items);
      cursor = page.next;
    } while (cursor);
    return items;
  }

  /** Reads the evidence that a list left out to stay small. */
  async fillInOmitted(groups: readonly { evidence: Evidence }[]): Promise<void> {
    for (const group of groups) {
      const { omitted } = group.evidence;
      if (!omitted) continue;
      const params = { id: omitted.run, line: omitted.line };
      group.evidence = await this.call("GET /runs/:id/evidence/:line", { params });
    }
  }

  async call<Name extends RouteName>(name: Name, { params, query, body }: Parts<Name> = {}): Promise<Answer<Name>> {
    const [method = "", route = ""] = name.split(" ");
    const values: Record<string, unknown> = params ?? {};
    const path = route.replace(/:(\w+)/g, (_, key) => encodeURIComponent(`${values[key]}`));
    const given = Object.entries(query ?? {}).filter(([, value]) => value !== undefined && value !== null);
    const search = new URLSearchParams(given.map(([key, value]): [string, string] => [key, `${value}`]));
    const request = this.requestOf(method, body);
    // The server knows a recording that it already has. A decision or a comment that got no answer may have been taken.
    const isRepeatable = method === "GET" || Buffer.isBuffer(body);
    return this.persist(`${path}${search.size > 0 ? `?${search}` : ""}`, request, isRepeatable) as Promise<
      Answer<Name>
    >;
  }

  private requestOf(method: string, body: unknown): HttpRequest {
    const headers = { authorization: `Bearer ${this.options.token?.trim()}` };
    if (body === undefined) return { method, headers };
    if (!Buffer.isBuffer(body))
      return { method, headers: { ...headers, "content-type": "application/json" }, body: JSON.stringify(body) };
    const sending = { "content-type": "application/octet-stream", "content-encoding": "gzip" };
    return { method, headers: { ...headers, ...sending }, body: compressed(body) };
  }

  private async persist(path: string, request: HttpRequest, isRepeatable: boolean): Promise<unknown> {
    const deadline = Date.now() + this.options.timeout * 1000;
    for (let failures = 0; ; ) {
      try {
        return await this.attempt(path, request, Math.max(1, deadline - Date.now()));
      } catch (error) {
        if (!(error instanceof RequestError) || error.kind !== "outage") throw error;
        if (!isRepeatable && error.retryAfterMs === undefined) throw error;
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

  private async attempt(path: string, request: HttpRequest, timeoutMs: number): Promise<unknown> {
    const answer = await send(`${this.url}/api/v1${path}`, request, timeoutMs).catch((error) => {
      throw new RequestError("outage", `${this.url} could not be reached (${messageOf(error)}).`);
    });
    if (answer.status < 300 && answer.json) return answer.json;
    throw this.failureOf(answer);
  }

  private failureOf(answer: HttpAnswer): RequestError {
    const { status, headers, json } = answer;
    const detail = typeof json?.detail === "string" ? json.detail : undefined;
    const answered = `${this.url} answered ${status}${detail ? `: ${detail}` : "."}`;
    if (status >= 300 && status < 400) {
      const target = headers.get("location")?.replace(/(?:\/api\/v1\/|\?).*/, "");
      return new RequestError("access", `${this.url} redirects to ${target}. Set DRIFTSIFT_URL to the final address.`);
    }
    if (status === 401 || status === 403 || (status === 404 && detail)) return new RequestError("access", answered);
    if (status === 413 || (detail && [400, 409, 415, 422].includes(status)))
      return new RequestError("input", detail ?? answered);
    // Anything else is the server in trouble, or a proxy that stands in for it.
    return new RequestError("outage", answered, retryAfterMs(answer));
  }
}

/** For a command that can do nothing without its answer. */
export async function fromServer<T>(request: Promise<T>): Promise<T> {
  try {
    return await request;
  } catch (error) {
    throw error instanceof RequestError ? new UsageError(error.message) : error;
  }
}
