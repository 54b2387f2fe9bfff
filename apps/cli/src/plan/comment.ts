import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type HttpAnswer, retryAfterMs, send } from "../delivery/http.ts";
import { messageOf } from "../exit.ts";
import { warn } from "../terminal.ts";
import { type Author, type Comment, NoComment, type PullRequest, pullRequestOf } from "./pull-request.ts";

const patienceMs = 150_000;
const requestMs = 30_000;
const tries = 3;

/** The service is in trouble, and may or may not have done what was asked. */
class Outage extends Error {}

/** How long a rate limit asks to wait. Undefined for any other answer. */
function waitAskedBy(answer: HttpAnswer): number | undefined {
  const { status, headers, json } = answer;
  if (status !== 403 && status !== 429) return undefined;
  const header = (name: string) => headers.get(`x-ratelimit-${name}`) ?? headers.get(`ratelimit-${name}`);
  const untilReset = header("remaining") === "0" ? Number(header("reset")) * 1000 - Date.now() : undefined;
  const isLimit = status === 429 || /rate limit/i.test(String(json?.message));
  // GitHub asks for a minute where it names no time.
  const wait = retryAfterMs(answer) ?? untilReset ?? (isLimit ? 60_000 : undefined);
  return wait === undefined ? undefined : Math.max(1000, wait || 0);
}

class Conversation {
  readonly #pull: PullRequest;
  readonly #deadline = Date.now() + patienceMs;

  constructor(pull: PullRequest) {
    this.#pull = pull;
  }

  async #request(method: string, path: string, body?: string): Promise<HttpAnswer> {
    const { api, service } = this.#pull;
    const headers = { ...this.#pull.headers, "user-agent": "driftsift", "content-type": "application/json" };
    for (;;) {
      const request = { method, headers, body: body && JSON.stringify({ body }) };
      const answer = await send(api.replace(/\/$/, "") + path, request, requestMs).catch((error) => {
        throw new Outage(`${service} could not be reached (${messageOf(error)}).`);
      });
      if (answer.status >= 500) throw new Outage(`${service} answered ${answer.status}.`);
      const wait = waitAskedBy(answer);
      if (wait === undefined) return answer;
      if (Date.now() + wait > this.#deadline)
        throw new NoComment(`${service}'s rate limit is used up for ${Math.ceil(wait / 1000)} s.`);
      await sleep(wait);
    }
  }

  #accepted(answer: HttpAnswer): HttpAnswer {
    const { status, json } = answer;
    if (status < 300) return answer;
    const { service, remedy } = this.#pull;
    const said = typeof json?.message === "string" ? ` (${json.message.slice(0, 200)})` : "";
    throw new NoComment(`${service} answered ${status}${said}.${[401, 403, 404].includes(status) ? ` ${remedy}` : ""}`);
  }

  /** Anybody can paste the marker, and could go on editing a comment of theirs that held the plan. */
  async #findOwn(marker: string): Promise<Comment | undefined> {
    const { status, json } = await this.#request("GET", "/user");
    // The token of a GitHub job may not ask who it is, and comments as a bot.
    const isOwn = (author: Author | undefined) => (status === 200 ? author?.id === json?.id : author?.type !== "User");
    for (let page = 1; ; page++) {
      const answer = this.#accepted(await this.#request("GET", `${this.#pull.comments}?per_page=100&page=${page}`));
      const comments: Comment[] = Array.isArray(answer.json) ? answer.json : [];
      const own = comments.find(({ body, user, author }) => body?.startsWith(marker) && isOwn(user ?? author));
      const hasMore = answer.headers.get("x-next-page") || answer.headers.get("link")?.includes('rel="next"');
      if (own || !hasMore || comments.length === 0) return own;
    }
  }

  async put(marker: string, body: string): Promise<void> {
    const own = await this.#findOwn(marker);
    const update = own && this.#pull.update(own.id);
    const updated = update && (await this.#request(update.method, update.path, body));
    const isGone = updated?.status === 404;
    this.#accepted(updated && !isGone ? updated : await this.#request("POST", this.#pull.comments, body));
  }
}

/** Keeps one comment for each `subject` on the job's pull request. Whatever goes wrong is a warning. */
export async function keepComment(
  subject: string,
  markdownWithin: (bytes: number) => string,
  env = process.env,
): Promise<void> {
  const marker = `<!-- driftsift plan ${createHash("sha256").update(subject).digest("hex").slice(0, 16)} -->`;
  try {
    const pull = pullRequestOf(env);
    const conversation = new Conversation(pull);
    const body = `${marker}\n${markdownWithin(pull.mostBytes - marker.length - 1)}`;
    for (let tried = 1; ; tried++) {
      try {
        // From the start each time: a comment that got no answer may have been made.
        return await conversation.put(marker, body);
      } catch (error) {
        if (!(error instanceof Outage) || tried === tries) throw error;
        await sleep(500 * tried);
      }
    }
  } catch (error) {
    warn(`The plan was not put on the pull request: ${messageOf(error)}`);
  }
}
