import { randomBytes } from "node:crypto";

export interface Request {
  method: string;
  url: string;
  headers: Record<string, string>;
  payload?: string | Buffer;
}
export type Transport = (
  request: Request,
) => Promise<{ status: number; headers: Record<string, unknown>; text: string }>;

export const overHttp =
  (origin: string): Transport =>
  async ({ method, url, headers, payload }) => {
    const response = await fetch(origin + url, { method, headers, body: payload, redirect: "manual" });
    return { status: response.status, headers: Object.fromEntries(response.headers), text: await response.text() };
  };

export const newProjectName = () => `p-${randomBytes(4).toString("hex")}`;

/** Calls the API with one set of credentials. */
export function clientOf(transport: Transport, credentials: Record<string, string> = {}) {
  async function call(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const payload =
      body === undefined || typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body);
    const response = await transport({
      method,
      url: `/api/v1${path}`,
      headers: { ...credentials, ...headers },
      payload,
    });
    return {
      ...response,
      body: /json/.test(String(response.headers["content-type"])) ? JSON.parse(response.text) : undefined,
    };
  }
  /** Answers the body, and fails on a refusal. */
  async function ok(method: string, path: string, body?: unknown) {
    const response = await call(method, path, body);
    if (response.status >= 300) throw new Error(`${method} ${path}: ${response.status} ${response.text}`);
    return response.body ?? response.text;
  }
  async function all(path: string) {
    const items = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await ok("GET", `${path}${path.includes("?") ? "&" : "?"}cursor=${cursor}`);
      items.push(...page.items);
      cursor = page.next;
    }
    return items;
  }
  const as = (headers: Record<string, string>) => clientOf(transport, headers);

  return {
    call,
    ok,
    all,
    as,
    get: (path: string) => ok("GET", path),
    withToken: (token: string) => as({ authorization: `Bearer ${token}` }),
    /** Answers the first run of the upload. */
    upload: async (project: string, body: string | Buffer, params: Record<string, string> = {}) =>
      (await ok("POST", `/projects/${project}/runs?${new URLSearchParams(params)}`, body)).runs[0],
  };
}
export type Client = ReturnType<typeof clientOf>;

export const fromDashboard = { "x-requested-with": "driftsift" };
export const password = "a long enough password";
export const cookieIn = (response: { headers: Record<string, unknown> }) =>
  String(response.headers["set-cookie"]).split(";")[0] ?? "";

/** Uses a one-time link, and answers the new account with a client that is signed in to it. */
export async function joinBy(client: Client, link: string, name: string) {
  const email = `${name.toLowerCase()}-${randomBytes(3).toString("hex")}@example.org`;
  const response = await client
    .as(fromDashboard)
    .call("POST", "/join", { token: link.split("#")[1], email, name, password });
  if (response.status !== 201) throw new Error(response.text);
  return { ...client.as({ ...fromDashboard, cookie: cookieIn(response) }), user: response.body };
}

export const invite = async (admin: Client, project: string, role: string, name = role) =>
  joinBy(admin, (await admin.ok("POST", `/projects/${project}/invitations`, { role })).url, name);
