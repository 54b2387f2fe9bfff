import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { sharedServer } from "../testing/project.ts";
import { historyRuns, Workspace } from "../testing/workspace.ts";

const connect = sharedServer();

test("the command that the server hands out lists findings with their diffs, and decides on them in turn", async () => {
  const workspace = new Workspace();
  const { name, api } = await connect(workspace);
  await workspace.shell('curl -fsS -o driftsift.mjs "$DRIFTSIFT_URL/api/v1/cli/driftsift.mjs"');
  const command = (...args: string[]) => workspace.start([process.execPath, "driftsift.mjs", ...args]).done;
  const items = async (...args: string[]) =>
    JSON.parse((await command("findings", ...args, "--format", "json")).stdout).items;
  expect((await command("upload", ...historyRuns("nightly-check", 1, 2, 3, 4, 5, 6, 7))).status).toBe(0);
  expect(await command("findings")).toMatchObject({ status: 1, stderr: expect.stringContaining("scope `read`") });

  workspace.env.DRIFTSIFT_TOKEN = (await api(`/projects/${name}/tokens`, { name: "me", scope: "review" })).token;
  const [first, second] = await items("--kind", "drift");
  expect((await command("findings", "--host", "app2", "--diff")).stdout).toMatch(/│ -PermitRootLogin yes/);

  const asAnsibleStarts = "import os, sys; sys.stdin.readline(); print(os.get_blocking(2))";
  const piped = await workspace.shell(
    `(node driftsift.mjs revert ${first.id} | python3 -c '${asAnsibleStarts}') 2>&1 | cat`,
  );
  expect(piped.stdout).toBe("True\n");

  await api(`/projects/${name}`, { overdueAfterDays: null }, "PATCH");
  const token = (await api(`/projects/${name}/tokens`, { name: "ci", scope: "upload" })).token;
  expect(
    await command("upload", ...historyRuns("nightly-check", 7), "--fail-on", "overdue", "--token", token),
  ).toMatchObject({ status: 11, stdout: expect.stringContaining("sets no time") });

  const { url } = await api(`/projects/${name}/invitations`, { role: "reviewer" });
  const member = {
    token: url.split("#")[1],
    email: `${name}@example.org`,
    name: "Reviewer",
    password: "a long enough password",
  };
  await api("/join", member);
  expect(await items("assign", first.url, "--to", member.email)).toMatchObject([{ assignee: { name: "Reviewer" } }]);
  expect(await items("acknowledge", first.id, second.id)).toMatchObject([
    { state: "acknowledged" },
    { state: "acknowledged" },
  ]);
  expect((await command("findings", "comment", first.id, "Asked \x1b[31mthe team")).stdout).toContain(
    "Asked \\u001b[31mthe team",
  );
  expect(await command("findings", "mute", first.id)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--reason"),
  });
  const [muted] = await items("mute", first.id, "--reason", "Planned", "--until", "7d");
  expect(Math.round((Date.parse(muted.until) - Date.now()) / 86_400_000)).toBe(7);
  expect(await items("close", second.id, "--resolution", "reverted")).toMatchObject([
    { state: "closed", resolution: "reverted" },
  ]);
  expect(await items("--kind", "drift")).toEqual([]);
});

test("the server is reached through the proxy that is set, unless NO_PROXY names it", async () => {
  const workspace = new Workspace();
  await connect(workspace);
  const asked: string[] = [];
  const proxy = createServer((incoming, response) => {
    asked.push(`${incoming.method} ${new URL(incoming.url).origin}`);
    incoming.pipe(
      request(incoming.url, { method: incoming.method, headers: incoming.headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  }).listen(0, "127.0.0.1");
  proxy.on("connect", ({ url }, socket) => {
    asked.push(`CONNECT ${url}`);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close().closeAllConnections());
  const address = `127.0.0.1:${proxy.address().port}`;
  const { DRIFTSIFT_URL } = workspace.env;
  const upload = (...more: string[]) =>
    workspace.cli("upload", ...historyRuns("web-fleet", 1), "--retries", "0", ...more);

  Object.assign(workspace.env, { http_proxy: address, HTTPS_PROXY: `http://${address}` });
  expect((await upload()).stdout).toContain("/runs/");
  expect(asked.splice(0)).toContain(`POST ${DRIFTSIFT_URL}`);
  expect((await upload("--url", DRIFTSIFT_URL.replace("http:", "https:"))).stderr).toContain("403");
  expect(asked.splice(0)).toEqual([`CONNECT ${new URL(DRIFTSIFT_URL).host}`]);
  workspace.env.NO_PROXY = "example.org, 127.0.0.1";
  expect((await upload()).stdout).toContain("already uploaded");
  expect(asked).toEqual([]);
});
