import { rmSync } from "node:fs";
import { afterAll, beforeAll } from "vitest";
import { root } from "../../../../scripts/ready.mjs";
import { adminToken, scratchFolder } from "../../../../scripts/server-process.mjs";
import { buildApp } from "../app.ts";
import { readSettings } from "../settings.ts";
import { clientOf, type Transport } from "./client.ts";
import { type DatabaseKind, emptyDatabase } from "./databases.ts";

/** The real app on an empty database, with requests injected. Its chores do not run unless a test calls them. */
export async function openApp(kind: DatabaseKind, env: Record<string, string> = {}) {
  const dataDir = scratchFolder();
  const defaults = { DRIFTSIFT_DATA_DIR: dataDir, DRIFTSIFT_ADMIN_TOKEN: adminToken, DRIFTSIFT_LOG_LEVEL: "error" };
  const { app, services } = await buildApp(readSettings({ ...defaults, ...(await emptyDatabase(kind)), ...env }), root);
  const transport: Transport = async (request) => {
    const response = await app.inject({ ...request, method: request.method as "GET" });
    return { status: response.statusCode, headers: response.headers, text: response.body };
  };
  async function close() {
    await app.close();
    rmSync(dataDir, { recursive: true });
  }
  return { app, services, dataDir, close, admin: clientOf(transport).withToken(adminToken) };
}

/** One app for the enclosing suite. Tests keep apart by using projects of their own. */
export function useApp(kind: DatabaseKind, env: Record<string, string> | (() => Record<string, string>) = {}) {
  const shared = {} as Awaited<ReturnType<typeof openApp>>;
  beforeAll(async () => void Object.assign(shared, await openApp(kind, typeof env === "function" ? env() : env)));
  afterAll(() => shared.close());
  return shared;
}
