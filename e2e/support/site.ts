import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { startServerProcess } from "../../scripts/server-process.mjs";

export const password = "a long test password";
export const fixture = (path: string) => fileURLToPath(new URL(`../../fixtures/${path}`, import.meta.url));
export const recorded = (path: string) => gunzipSync(readFileSync(fixture(path)));

/** The built product on a free port, and the ways a test puts data into it. */
export async function startSite(env: Record<string, string> = {}) {
  const server = await startServerProcess({ env });

  async function call(method: string, path: string, body?: object, token = server.adminToken) {
    const isFile = body instanceof Buffer;
    const response = await fetch(`${server.url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, ...(body && !isFile && { "content-type": "application/json" }) },
      body: isFile ? body : JSON.stringify(body),
    });
    const text = await response.text();
    expect(response.ok, `${method} ${path}: ${text}`).toBe(true);
    return JSON.parse(text);
  }

  async function upload(project: string, body: Buffer, params: Record<string, string> = {}, token?: string) {
    const answer = await call("POST", `/projects/${project}/runs?${new URLSearchParams(params)}`, body, token);
    return answer.runs[0].id as string;
  }

  /** Uploads a recorded history's runs `from` to `to`, counted from 1, and gives their ids under those numbers. */
  async function uploadHistory(
    project: string,
    name: string,
    { from = 1, to = Infinity, token = server.adminToken, params = {} } = {},
  ) {
    const { runs } = JSON.parse(readFileSync(fixture(`histories/${name}/history.json`), "utf8"));
    const ids: Record<number, string> = {};
    for (let number = from; number <= Math.min(to, runs.length); number++) {
      const run = runs[number - 1];
      ids[number] = await upload(
        project,
        recorded(`histories/${name}/${run.file}`),
        { ...run.params, ...params },
        token,
      );
    }
    return ids;
  }

  const invite = async (project: string, role: string) =>
    (await call("POST", `/projects/${project}/invitations`, { role })).url as string;

  return { ...server, call, upload, uploadHistory, invite };
}

export type Site = Awaited<ReturnType<typeof startSite>>;

export async function createAccount(page: Page, link: string, name: string) {
  await page.goto(link);
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("E-mail").fill(`${name.toLowerCase().replaceAll(" ", "-")}@example.org`);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Create the account" }).click();
  await expect(page.getByRole("button", { name: `Account: ${name}` })).toBeVisible();
}
