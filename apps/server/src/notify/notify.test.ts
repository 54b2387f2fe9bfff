import { createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { freePort } from "../../../../scripts/postgres-server.mjs";
import { endDueMutes } from "../review/mutes.ts";
import { openApp, useApp } from "../testing/app.ts";
import { invite, newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo, scriptedRun } from "../testing/fleet.ts";
import { startHttpReceiver, startMailReceiver } from "../testing/receivers.ts";
import { history, uploadAll } from "../testing/recorded.ts";
import { edit, otherEdit, startStory } from "../testing/story.ts";
import { announceSilentStreams } from "./announce.ts";
import { deliverDue } from "./deliver.ts";
import { isPublicAddress } from "./public-target.ts";

const everything = ["drift", "noise", "mute-ended", "stream-silent", "assignment"];
let receiver: Awaited<ReturnType<typeof startHttpReceiver>>;
let smtpPort: number;
beforeAll(async () => {
  receiver = await startHttpReceiver();
  smtpPort = await freePort();
});
afterAll(() => receiver.close());

describe.each(databases)("notifications on %s", (kind) => {
  const server = useApp(kind, () => ({
    DRIFTSIFT_NOTIFY_PRIVATE_TARGETS: "true",
    DRIFTSIFT_SMTP_URL: `smtp://127.0.0.1:${smtpPort}`,
  }));
  const deliver = () => deliverDue(server.services);

  async function listen(project: string, more = {}) {
    const body = { kind: "webhook", name: "Hook", events: everything, url: `${receiver.url}/${project}`, ...more };
    const channel = await server.admin.ok("POST", `/projects/${project}/channels`, body);
    const heard = () => deliver().then(() => receiver.at(`/${project}`).map(({ body }) => JSON.parse(body)));
    return { channel, heard, log: () => server.admin.all(`/projects/${project}/deliveries`) };
  }

  it("sends one signed message for a run, and none for drift already known", async () => {
    const story = await startStory(server.admin);
    const { channel, heard } = await listen(story.project);
    const run = await story.check({ a: edit, b: edit, c: otherEdit }, { noisy: true });
    await story.apply({ a: edit });
    expect(await heard()).toMatchObject([{ events: expect.arrayContaining(["drift"]), url: run.url }]);
    const [{ headers, body }] = receiver.at(`/${story.project}`);
    expect(JSON.parse(body).items[0].title).toBe("New drift: Write app.conf on a, b, c");
    expect(JSON.parse(body).items[0].text).toMatch(/^On a, b: .* Something else differs on c\.$/);
    const hmac = createHmac("sha256", Buffer.from(channel.secret.slice(6), "base64"));
    expect(headers["webhook-signature"]).toBe(
      `v1,${hmac.update(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`).digest("base64")}`,
    );

    await story.decide({ state: "closed" });
    await story.check({ b: edit });
    expect((await heard())[1].items[0].title).toBe("Recurring drift: Write app.conf on b");
  });

  it("keeps the message of a cut-off run when the whole run replaces it, and sends no second", async () => {
    const story = await startStory(server.admin);
    const { heard } = await listen(story.project);
    const { text, params } = scriptedRun({ at: daysAgo(1), found: { a: edit } });
    const longer = JSON.parse(text);
    longer.plays.push({ play: { id: "second", name: "Second" }, tasks: [] });
    await server.admin.upload(story.project, text, params);
    expect((await server.admin.upload(story.project, JSON.stringify(longer))).duplicate).toBe(false);
    expect(await heard()).toHaveLength(1);
  });

  it("announces new noise once, to those who asked for it", async () => {
    const story = await startStory(server.admin);
    const { heard } = await listen(story.project, { events: ["noise"] });
    for (let run = 0; run < 5; run++) await story.apply(run === 3 ? { a: edit } : {}, { noisy: true });
    expect(await heard()).toMatchObject([{ events: ["noise"], items: [{ kind: "noise" }] }]);
  });

  it("is silent about imported runs, muted drift and previews", async () => {
    const old = await startStory(server.admin, { start: daysAgo(9) });
    const { heard } = await listen(old.project);
    await old.check({ a: edit });
    await old.decide({ state: "muted", reason: "Known" });
    await old.check({ a: edit, b: edit }, { at: daysAgo(1) });
    await old.check({ c: otherEdit }, { at: daysAgo(2) });
    expect(await heard()).toEqual([]);

    const project = newProjectName();
    const today = new Date().toISOString().slice(0, 10);
    const runs = history("tags-and-branches").map((run) => ({
      ...run,
      text: run.text.replaceAll("2026-12-25T", `${today}T`),
    }));
    await uploadAll(server.admin, project, runs.slice(0, 7));
    const branch = await listen(project);
    await uploadAll(server.admin, project, [{ ...runs[7], params: { mode: "check", branch: "feature" } }]);
    expect(await branch.heard()).toEqual([]);
    await uploadAll(server.admin, project, [runs[9]]);
    expect(await branch.heard()).toHaveLength(1);
  });

  it("expects no run of a retired playbook, keeps its drift open, and brings it back when it runs", async () => {
    const story = await startStory(server.admin);
    await story.check({ a: edit });
    const { heard } = await listen(story.project, { events: ["stream-silent"] });
    const overview = () => server.admin.get(`/projects/${story.project}/overview`);
    const hasAge = async () =>
      (await server.services.metrics.render()).includes(`age_seconds{project="${story.project}"`);
    const [{ id, silent }] = (await overview()).streams;
    expect([silent, await hasAge()]).toEqual([true, true]);

    await server.admin.ok("PATCH", `/projects/${story.project}/streams/${id}`, { retired: true });
    await announceSilentStreams(server.services.store, "");
    expect([await heard(), await hasAge()]).toEqual([[], false]);
    expect(await overview()).toMatchObject({
      streams: [{ retired: true, silent: false }],
      latest: { changed: 0 },
      unresolved: { drift: 1 },
    });
    await story.check({ a: edit });
    expect(await overview()).toMatchObject({ streams: [{ retired: false }], latest: { changed: 1 } });

    await server.admin.ok("PATCH", `/projects/${story.project}/streams/${id}`, { retired: true });
    const [last] = await server.admin.all(`/projects/${story.project}/runs`);
    await server.admin.ok("DELETE", `/runs/${last.id}`);
    expect((await overview()).streams).toMatchObject([{ retired: false }]);
  });

  it("announces an assignment, an ended mute and a silent stream, each once", async () => {
    const story = await startStory(server.admin);
    await story.check({ a: edit });
    const { heard } = await listen(story.project);
    const until = new Date(Date.now() + 2500);
    await story.decide({ state: "muted", reason: "For now", until });
    await story.decide({ assignee: (await invite(server.admin, story.project, "reviewer")).user.id });
    await sleep(+until - Date.now() + 10);
    for (const chore of [endDueMutes, endDueMutes, announceSilentStreams, announceSilentStreams])
      await chore(server.services.store, "");
    await deliver();
    expect((await heard()).flatMap(({ events }) => events).sort()).toEqual([
      "assignment",
      "mute-ended",
      "stream-silent",
    ]);
  });

  it("keeps a task's name from pinging a channel", async () => {
    const story = await startStory(server.admin, { taskName: "<!channel> @here <@U1> [x](y)" });
    const { heard } = await listen(story.project, { kind: "slack" });
    await story.check({ a: edit });
    const [{ text }] = await heard();
    expect(text).toContain("&lt;!channel&gt; @\u200bhere");
    expect(text).not.toMatch(/<[!@]|@\w|\]\(/);
  });

  it("retries a webhook through an outage, follows no redirect, and shows it in the log", async () => {
    const story = await startStory(server.admin);
    const { heard, log } = await listen(story.project);
    await story.check({ a: edit });
    receiver.status = 307;
    await heard();
    receiver.status = 200;
    expect(await log()).toMatchObject([
      { state: "pending", attempts: 1, error: expect.stringMatching(/307.*not followed/) },
    ]);
    expect(receiver.at("/elsewhere")).toEqual([]);
    await expect
      .poll(() => deliver().then(log), { timeout: 20_000, interval: 300 })
      .toMatchObject([{ state: "delivered", attempts: 2, error: null }]);
    expect(new Set(receiver.at(`/${story.project}`).map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  });

  it("mails once the relay is back, with users' text kept out of the headers", async () => {
    const story = await startStory(server.admin, { taskName: "Write\r\nBcc: other@example.org" });
    const { channel, log } = await listen(story.project, {
      kind: "email",
      url: undefined,
      recipients: ["ops@example.org"],
    });
    await story.check({ a: edit });
    await deliver();
    expect(await log()).toMatchObject([{ state: "pending", error: expect.stringMatching(/ECONNREFUSED/) }]);
    const relay = await startMailReceiver(smtpPort);
    await expect
      .poll(() => deliver().then(() => relay.mails), { timeout: 20_000, interval: 300 })
      .toMatchObject([{ to: ["ops@example.org"] }]);
    expect(relay.mails[0].raw).toMatch(/^Subject: .*drift in 1 task/m);
    expect(relay.mails[0].raw).not.toMatch(/^Bcc:/m);
    expect((await server.admin.ok("POST", `/projects/${story.project}/channels/${channel.id}/test`)).state).toBe(
      "delivered",
    );
    await relay.close();
  });
});

it("reaches no private address unless the operator allows it, however the address is spelled", async () => {
  const { admin, close } = await openApp("sqlite");
  await admin.ok("POST", "/projects", { name: "guarded" });
  const { port } = new URL(receiver.url);
  for (const host of ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"]) {
    const { id, target } = await admin.ok("POST", "/projects/guarded/channels", {
      kind: "slack",
      name: host,
      events: everything,
      url: `http://${host}:${port}/guarded`,
    });
    expect(target).not.toContain("guarded");
    expect(await admin.ok("POST", `/projects/guarded/channels/${id}/test`)).toMatchObject({
      state: "failed",
      error: expect.stringMatching(/PRIVATE_TARGETS/),
    });
  }
  expect(receiver.at("/guarded")).toEqual([]);
  await close();
});

it("tells public addresses from the rest", () => {
  const barred = [
    "10.1.2.3",
    "172.16.0.1",
    "192.168.1.1",
    "169.254.1.1",
    "100.64.0.1",
    "0.0.0.0",
    "::1",
    "fe80::1",
    "fd00::1",
    "::ffff:10.0.0.1",
    "64:ff9b::a00:1",
  ];
  expect(barred.filter(isPublicAddress)).toEqual([]);
  expect(["93.184.216.34", "2606:2800::1"].every(isPublicAddress)).toBe(true);
});
