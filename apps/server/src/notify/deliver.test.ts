import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { freePort } from "../../../../scripts/postgres-server.mjs";
import { useApp } from "../testing/app.ts";
import { databases } from "../testing/databases.ts";
import { startHttpReceiver, startMailReceiver } from "../testing/receivers.ts";
import { edit, otherEdit, startStory } from "../testing/story.ts";
import { day, hour } from "../time.ts";
import { deliverDue } from "./deliver.ts";

const rejections: Record<string, number> = {};
let receiver: Awaited<ReturnType<typeof startHttpReceiver>>;
let relay: Awaited<ReturnType<typeof startMailReceiver>>;
let smtpPort: number;
beforeAll(async () => {
  receiver = await startHttpReceiver();
  smtpPort = await freePort();
  relay = await startMailReceiver(smtpPort, rejections);
});
afterAll(() => Promise.all([receiver.close(), relay.close()]));
const recover = () => Object.assign(receiver, { status: 200, headers: {}, answer: "" });
afterEach(() => {
  recover();
  relay.mails.length = 0;
  vi.useRealTimers();
});

describe.each(databases)("what a receiver answers, on %s", (kind) => {
  const server = useApp(kind, () => ({
    DRIFTSIFT_NOTIFY_PRIVATE_TARGETS: "true",
    DRIFTSIFT_SMTP_URL: `smtp://127.0.0.1:${smtpPort}`,
  }));

  // For those whose queries another test makes too.
  const onOneDatabase = it.runIf(kind === "sqlite");

  /** A channel with one message waiting, and a clock that moves only in `after`. */
  async function waiting(more = {}) {
    const story = await startStory(server.admin);
    const path = `/projects/${story.project}`;
    const body = { kind: "webhook", name: "Hook", events: ["drift"], url: `${receiver.url}${path}`, ...more };
    const { id } = await server.admin.ok("POST", `${path}/channels`, body);
    await story.check({ a: edit });
    vi.useFakeTimers({ toFake: ["Date"], now: Math.ceil(Date.now() / 1000) * 1000 + 30_000 });
    async function after(ms: number) {
      vi.setSystemTime(Date.now() + ms);
      await deliverDue(server.services);
      return server.admin.all(`${path}/deliveries`);
    }
    const test = () => server.admin.ok("POST", `${path}/channels/${id}/test`);
    return { story, path, after, test, requests: () => receiver.at(path) };
  }

  it.each([
    ["seconds", () => "120"],
    ["a date", () => new Date(Date.now() + 120_000).toUTCString()],
  ])("holds the whole channel for a Retry-After in %s", async (_, header) => {
    const { story, after, requests } = await waiting();
    Object.assign(receiver, { status: 429, headers: { "retry-after": header() } });
    const nextAttemptAt = new Date(Date.now() + 120_000).toISOString();
    await after(0);
    recover();
    await story.check({ a: otherEdit });
    expect(await after(119_000)).toMatchObject([
      { state: "pending", attempts: 0, nextAttemptAt },
      { state: "pending", attempts: 1, nextAttemptAt },
    ]);
    expect(requests()).toHaveLength(1);
    expect(await after(1000)).toMatchObject([{ state: "delivered" }, { state: "delivered" }]);
  });

  onOneDatabase("loses no message to a day of rate limits, and waits no longer than a day for any", async () => {
    const { after } = await waiting();
    Object.assign(receiver, { status: 429, headers: { "retry-after": "1" } });
    for (let round = 0; round < 11; round++) await after(60_000);
    receiver.headers = { "retry-after": "9".repeat(30) };
    expect(await after(60_000)).toMatchObject([{ state: "pending", attempts: 12 }]);
    receiver.headers = { "retry-after": "soon" };
    expect(await after(day)).toMatchObject([{ state: "failed", attempts: 13 }]);
  });

  it("stops a channel that answers 410, says so, and resumes it once a test arrives", async () => {
    const { story, path, after, test, requests } = await waiting();
    receiver.status = 410;
    expect(await after(0)).toMatchObject([{ state: "failed", attempts: 1, nextAttemptAt: null }]);
    await story.check({ a: otherEdit });
    expect((await after(hour))[0]).toMatchObject({ state: "failed", error: expect.stringMatching(/^Not sent.*410/) });
    expect(requests()).toHaveLength(1);
    await test();
    expect(await server.admin.all(`${path}/channels`)).toMatchObject([{ goneAt: expect.any(String) }]);
    const stops = (await server.admin.all(`${path}/audit`)).filter(({ action }) => action === "channel.stopped");
    expect(stops).toHaveLength(1);

    recover();
    await test();
    await story.check({ b: "a third edit" });
    expect((await after(hour))[0]).toMatchObject({ state: "delivered", title: expect.stringMatching(/drift/) });
  });

  onOneDatabase("posts a card to Teams, and sees through a 200 that tells of a failure", async () => {
    const { after, requests } = await waiting({ kind: "teams" });
    receiver.answer = "Webhook message delivery failed with error: Microsoft Teams endpoint returned HTTP error 429";
    expect(await after(0)).toMatchObject([{ state: "pending", error: expect.stringContaining("429") }]);
    Object.assign(receiver, { status: 202, answer: "" });
    expect(await after(2000)).toMatchObject([{ state: "delivered" }]);
    expect(JSON.parse(requests()[1].body)).toMatchObject({
      type: "message",
      attachments: [{ contentType: "application/vnd.microsoft.card.adaptive", content: { type: "AdaptiveCard" } }],
    });
  });

  it("mails each recipient once, and names the one that the relay refuses", async () => {
    Object.assign(rejections, { "busy@example.org": 451, "left@example.org": 550 });
    const recipients = ["ops@example.org", "busy@example.org", "left@example.org"];
    const { after } = await waiting({ kind: "email", url: undefined, recipients });
    await after(0);
    expect(await after(2000)).toMatchObject([{ state: "pending", error: expect.stringMatching(/1 of 3.*busy@.*451/) }]);
    delete rejections["busy@example.org"];
    expect(await after(10_000)).toMatchObject([
      { state: "failed", error: "Sent to 2 of 3. The relay rejected left@example.org (550 Not here)." },
    ]);
    expect(relay.mails.map(({ to }) => to)).toEqual([["ops@example.org"], ["busy@example.org"]]);
  });

  onOneDatabase("goes on trying a relay that refuses everybody", async () => {
    rejections["all@example.org"] = 554;
    const { after } = await waiting({ kind: "email", url: undefined, recipients: ["all@example.org"] });
    expect(await after(0)).toMatchObject([{ state: "pending" }]);
    delete rejections["all@example.org"];
    expect(await after(2000)).toMatchObject([{ state: "delivered", error: null }]);
  });
});
