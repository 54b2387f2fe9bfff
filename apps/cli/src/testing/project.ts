import { randomUUID } from "node:crypto";
import { afterAll, beforeAll } from "vitest";
import { type ServerProcess, startServerProcess } from "../../../../scripts/server-process.mjs";
import type { Workspace } from "./workspace.ts";

/** Makes a project on the server, and gives the workspace its upload token. */
export async function connect(workspace: Workspace, server: ServerProcess) {
  const name = `p-${randomUUID()}`;
  async function api(path: string, body?: object, method = body ? "POST" : "GET") {
    const headers = { authorization: `Bearer ${server.adminToken}`, "content-type": "application/json" };
    const response = await fetch(`${server.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }
  await api("/projects", { name });
  const { token } = await api(`/projects/${name}/tokens`, { name: "ci", scope: "upload" });
  Object.assign(workspace.env, { DRIFTSIFT_URL: server.url, DRIFTSIFT_TOKEN: token, DRIFTSIFT_PROJECT: name });
  return { name, api, runs: async () => (await api(`/projects/${name}/runs`)).items };
}

/** One real server for a test file. Returns a function that connects a workspace to it. */
export function sharedServer() {
  let server: ServerProcess;
  beforeAll(async () => {
    server = await startServerProcess();
  });
  afterAll(() => server.stop());
  return (workspace: Workspace) => connect(workspace, server);
}
