import { expect, it, onTestFinished } from "vitest";
import { startPostgres } from "../../../scripts/postgres-server.mjs";
import type { Client } from "./testing/client.ts";
import { newPostgresDatabase, queryPostgres } from "./testing/databases.ts";
import { serverForTest, wideRun } from "./testing/processes.ts";
import { startHttpReceiver } from "./testing/receivers.ts";
import { history, uploadAll, verdictsOf } from "./testing/recorded.ts";
import { edit, startStory } from "./testing/story.ts";

const replicaOf = (url: string) =>
  serverForTest({
    env: {
      DRIFTSIFT_DATABASE_URL: url,
      DRIFTSIFT_SECRET_KEY: "shared by the replicas",
      DRIFTSIFT_NOTIFY_PRIVATE_TARGETS: "true",
    },
  });

it("lets two replicas migrate once, judge as one, and send each notification once", async () => {
  const url = await newPostgresDatabase();
  const replicas = await Promise.all([replicaOf(url), replicaOf(url)]);
  const [{ admin }, { admin: second }] = replicas;
  expect(await queryPostgres(url, "select name from migrations where name like '0001%'")).toHaveLength(1);

  const runs = history("tug-of-war");
  const alone = await uploadAll(admin, "alone", runs);
  const together = await Promise.all(
    runs.map((run, index) => replicas[index % 2].admin.upload("together", run.text, run.params)),
  );
  const verdicts = (uploaded) => Promise.all(uploaded.map((run) => verdictsOf(second, run)));
  expect(await verdicts(together)).toEqual(await verdicts(alone));
  const twice = await Promise.all(replicas.map((replica) => replica.admin.upload("twice", runs[0].text)));
  expect(twice.map(({ duplicate }) => duplicate).sort()).toEqual([false, true]);

  const receiver = await startHttpReceiver();
  onTestFinished(() => void receiver.close());
  const story = await startStory(admin);
  for (let channel = 0; channel < 12; channel++) {
    await admin.ok("POST", `/projects/${story.project}/channels`, {
      kind: "webhook",
      name: "Hook",
      events: ["drift"],
      url: `${receiver.url}/${channel}`,
    });
  }
  await story.check({ a: edit });
  const states = async () => (await second.all(`/projects/${story.project}/deliveries`)).map(({ state }) => state);
  await expect.poll(states, { timeout: 20_000 }).toEqual(Array(12).fill("delivered"));
  expect(receiver.received).toHaveLength(12);
}, 180_000);

it("loses no acknowledged run, and no notification, when a replica is killed or the database crashes", async () => {
  const postgres = await startPostgres({ durable: true });
  onTestFinished(postgres.stop);
  const url = await newPostgresDatabase(postgres.url);
  const [doomed, survivor] = await Promise.all([replicaOf(url), replicaOf(url)]);
  const acknowledged: string[] = [];
  const upload = (admin: Client, number: number) =>
    admin.upload("p", wideRun(number, 200)).then(({ id }) => acknowledged.push(id));
  const status = async (path: string) => (await fetch(survivor.url + path)).status;

  const receiver = await startHttpReceiver();
  onTestFinished(() => void receiver.close());
  receiver.status = 500;
  await upload(doomed.admin, 0);
  await doomed.admin.ok("POST", "/projects/p/channels", {
    kind: "webhook",
    name: "Hook",
    events: ["drift"],
    url: receiver.url,
  });
  await upload(doomed.admin, 1);
  const log = async () => (await survivor.admin.all("/projects/p/deliveries")).at(-1);
  await expect.poll(log, { timeout: 20_000 }).toMatchObject({ state: "pending", error: expect.stringMatching(/500/) });
  receiver.status = 200;
  await Promise.allSettled([upload(doomed.admin, 2), doomed.stop("SIGKILL")]);

  await upload(survivor.admin, 3);
  postgres.crash();
  expect([await status("/healthz"), await status("/readyz")]).toEqual([200, 503]);
  expect(await survivor.admin.call("POST", "/projects/p/runs", wideRun(4, 200))).toMatchObject({
    status: 503,
    headers: { "retry-after": "2" },
  });
  postgres.start();
  await upload(survivor.admin, 4);
  expect(await status("/readyz")).toBe(200);
  expect((await survivor.admin.all("/projects/p/runs")).map(({ id }) => id)).toEqual(
    expect.arrayContaining(acknowledged),
  );
  await expect.poll(log, { timeout: 90_000 }).toMatchObject({ state: "delivered" });
}, 180_000);
