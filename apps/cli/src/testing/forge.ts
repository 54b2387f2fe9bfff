// Stand-ins for the comments of GitHub and GitLab, as their REST docs describe them.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

interface Comment {
  id: number;
  body: string;
  by: { id: number; type?: string };
}

type Trouble = (
  method: string,
) => { status: number; headers?: object; message?: string; afterWork?: boolean } | undefined;

const services = {
  github: {
    list: "/repos/acme/infra/issues/7/comments",
    one: /^\/repos\/acme\/infra\/issues\/comments\/(\d+)$/,
    update: "PATCH",
    mostCharacters: 65_536,
    tooLong: 422,
    env: (url: string) => ({
      GITHUB_ACTIONS: "true",
      GITHUB_API_URL: url,
      GITHUB_REPOSITORY: "acme/infra",
      GITHUB_REF: "refs/pull/7/merge",
      GITHUB_TOKEN: "job-token",
    }),
    isAllowed: (headers) => headers.authorization === "Bearer job-token" && headers["user-agent"],
    // The token of a job is an installation's, and has no user.
    user: [403, { message: "Resource not accessible by integration" }],
    self: { id: 1, type: "Bot" },
    view: ({ id, body, by }: Comment) => ({ id, body, user: by }),
    next: (url: URL, page: number) => ({ link: `<${url.origin}${url.pathname}?page=${page}>; rel="next"` }),
  },
  gitlab: {
    list: "/api/v4/projects/12/merge_requests/7/notes",
    one: /^\/api\/v4\/projects\/12\/merge_requests\/7\/notes\/(\d+)$/,
    update: "PUT",
    mostCharacters: 1_000_000,
    tooLong: 400,
    env: (url: string) => ({
      GITLAB_CI: "true",
      CI_API_V4_URL: `${url}/api/v4`,
      CI_PROJECT_ID: "99",
      CI_MERGE_REQUEST_PROJECT_ID: "12",
      CI_MERGE_REQUEST_IID: "7",
      GITLAB_TOKEN: "job-token",
    }),
    isAllowed: (headers) => headers["private-token"] === "job-token",
    user: [200, { id: 1 }],
    self: { id: 1 },
    view: ({ id, body, by }: Comment) => ({ id, body, author: { id: by.id } }),
    next: (_: URL, page: number) => ({ "x-next-page": String(page) }),
  },
};

export async function startForge(name: keyof typeof services) {
  const service = services[name];
  const forge = { comments: [] as Comment[], trouble: (() => undefined) as Trouble, env: {} };

  function answer(method: string, url: URL, body: string): [number, object, object?] {
    if (url.pathname.endsWith("/user")) return service.user as [number, object];
    if (body?.length > service.mostCharacters) return [service.tooLong, { message: "Body is too long" }];
    const one = forge.comments.find(({ id }) => id === Number(service.one.exec(url.pathname)?.[1]));
    if (one && method === service.update) return [200, service.view(Object.assign(one, { body }))];
    if (url.pathname !== service.list) return [404, { message: "Not Found" }];
    if (method === "POST")
      return [201, { id: forge.comments.push({ id: forge.comments.length + 1, body, by: service.self }) }];
    const [size, page] = [
      Math.min(100, Number(url.searchParams.get("per_page") ?? 20)),
      Number(url.searchParams.get("page") ?? 1),
    ];
    const items = forge.comments.slice((page - 1) * size, page * size).map(service.view);
    return [200, items, page * size < forge.comments.length ? service.next(url, page + 1) : {}];
  }

  const server = createServer(async (request, response) => {
    const { method = "", headers } = request;
    const { body } = method === "GET" ? { body: "" } : await json(request);
    const trouble = service.isAllowed(headers) ? forge.trouble(method) : { status: 401, message: "Bad credentials" };
    const done =
      !trouble || trouble.afterWork ? answer(method, new URL(request.url, `http://${headers.host}`), body) : [];
    const [status, content, more] = trouble ? [trouble.status, { message: trouble.message }, trouble.headers] : done;
    response.writeHead(status, { "content-type": "application/json", ...more }).end(JSON.stringify(content));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  forge.env = service.env(`http://127.0.0.1:${server.address().port}`);
  return forge;
}
