import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { root } from "../../../scripts/ready.mjs";
import { fromDashboard } from "./testing/client.ts";
import { databases, emptyDatabase } from "./testing/databases.ts";
import { command, folderForTest, serverForTest } from "./testing/processes.ts";
import { history } from "./testing/recorded.ts";

const fixtures = join(root, "fixtures/databases");
const formats = readdirSync(join(root, "migrations")).map((file) => file.replace(".mjs", ""));

describe.each(formats)("a database of the format %s", (format) => {
  const stored = (ending: string) => gunzipSync(readFileSync(join(fixtures, `${format}.${ending}.gz`)));

  it.each(databases)("opens whole on %s, and goes on where it left off", async (kind) => {
    const dataDir = folderForTest();
    writeFileSync(join(dataDir, "driftsift.db"), stored("db"));
    const env = { DRIFTSIFT_SECRET_KEY: "fixture", ...(await emptyDatabase(kind)) };
    if (kind === "postgres") {
      await (await serverForTest({ dataDir, env: { DRIFTSIFT_SECRET_KEY: "fixture" } })).stop();
      await command({ ...env, DRIFTSIFT_DATA_DIR: dataDir }, "copy-database");
    }
    const { admin, url } = await serverForTest({ dataDir, env });

    const { token, answers } = JSON.parse(stored("json").toString());
    for (const [path, answer] of Object.entries(answers)) {
      const now = JSON.parse((await admin.call("GET", path)).text.replaceAll(url, ""));
      // The queue's order is a release's own.
      if (path.endsWith("/findings"))
        for (const { items } of [now, answer]) items.sort((a, b) => a.id.localeCompare(b.id));
      expect(now).toMatchObject(answer);
    }
    await admin.as(fromDashboard).ok("POST", "/session", { email: "admin@example.org", password: "fixture password" });
    const [channel] = await admin.all("/projects/infra/channels");
    expect((await admin.ok("POST", `/projects/infra/channels/${channel.id}/test`)).error).toMatch(
      /127.0.0.1 is a private/,
    );

    const ci = admin.withToken(token);
    const next = history("nightly-check")[12];
    const changes = await ci.all(`/runs/${(await ci.upload("infra", next.text, next.params)).id}/changes`);
    const on = (task: string, host: string) =>
      changes.find((change) => change.task.includes(task) && change.host === host);
    expect(on("Forbid root login", "app2")).toMatchObject({ verdict: "drift", muted: true });
    expect(on("Render the site", "app1")).toMatchObject({ verdict: "drift", new: false });
    expect(on("Render the site", "app2")).toMatchObject({ verdict: "noise" });
    expect(on("Tune the kernel", "app3")).toMatchObject({ verdict: "intended", correction: { by: "Admin" } });
  });
});
