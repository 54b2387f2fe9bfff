import { streams } from "@driftsift/store";
import { describe, expect, it } from "vitest";
import { untilCaughtUp } from "../jobs/until-caught-up.ts";
import { catchUp } from "../judging/catch-up.ts";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { copied, madeRun } from "../testing/made-run.ts";
import { watchOutbox } from "../testing/outbox.ts";
import { hour } from "../time.ts";

const base = Date.now() - 30 * hour;

describe.each(databases)("news on %s", (kind) => {
  const server = useApp(kind);

  async function newProject() {
    const project = newProjectName();
    const sent = await watchOutbox(server, project);
    const send = (hours: number, hosts: string[], finds?: string, mode = "check") => {
      const tasks = [["Write app.conf", () => copied("/etc/app.conf", "a\n", finds)]] as const;
      return server.admin.upload(project, madeRun({ start: base + hours * hour, hosts, tasks }), { mode });
    };
    return {
      project,
      send,
      sent,
      hostsTold: async () => (await sent()).map(({ items }) => items.flatMap(({ hosts }) => hosts)),
    };
  }

  it.each([
    ["one edit", () => "b\n", 2],
    ["an edit that reads differently on each", (n: number) => `${n}\n`, 4],
  ])(
    "is a few messages that name every host, when hosts report %s one by one and out of order",
    async (_, edit, count) => {
      const { send, hostsTold } = await newProject();
      const hosts = Array.from({ length: 20 }, (_, n) => `web${n}`);
      await send(0, hosts, undefined, "apply");
      for (const n of hosts.map((_, turn) => (turn * 7 + 5) % 20)) await send(1 + n / 1000, [hosts[n]], edit(n));
      const told = await hostsTold();
      expect(told).toHaveLength(count);
      expect(told.flat().sort()).toEqual(hosts.sort());
    },
  );

  it("includes drift that shows only once its baseline has arrived, and is not repeated for an earlier sighting", async () => {
    const { send, hostsTold } = await newProject();
    await send(2, ["web1"], "b\n");
    expect(await hostsTold()).toEqual([]);
    await send(0, ["web1"], undefined, "apply");
    await send(1, ["web1"], "b\n");
    expect(await hostsTold()).toEqual([["web1"]]);
  });

  it("waits for an environment that is behind, and loses nothing that came meanwhile", async () => {
    const { store, workers } = server.services;
    const { project: name, send, hostsTold } = await newProject();
    for (const hours of [0, 1, 2]) await send(hours, ["web1", "web2"], undefined, "apply");
    await send(3, ["web1"], "b\n");
    const project = await store.db.selectFrom("projects").selectAll().where("name", "=", name).executeTakeFirst();
    const [environment] = await streams.environmentsOf(store.db, project.id);
    const fallBehind = () =>
      store.write((db) => catchUp({ db, project, environment: { ...environment } }, "0", { patienceMs: 0 }));

    expect(await fallBehind()).toBe(false);
    expect(await streams.unfinishedEnvironments(store.db)).toEqual([{ id: environment.id, projectId: project.id }]);
    expect((await send(4, ["web2"], "c\n")).verdicts.drift).toBe(1);
    expect(await hostsTold()).toEqual([["web1"], ["web2"]]);

    expect(await fallBehind()).toBe(false);
    await untilCaughtUp(workers, environment, "");
    expect(await streams.unfinishedEnvironments(store.db)).toEqual([]);
    expect(await hostsTold()).toHaveLength(2);
  });

  it("answers a run that is later than a long history with its final verdicts", async () => {
    const { project, send, hostsTold } = await newProject();
    const tasks = [["Write app.conf", () => copied("/etc/app.conf", "a\n")]] as const;
    const history = Array.from({ length: 120 }, (_, n) =>
      madeRun({ start: base + n * 60_000, hosts: ["web1"], tasks }),
    );
    await server.admin.upload(project, history.join("\n"), { mode: "apply" });
    expect((await send(0.501, ["web1"], "b\n", "apply")).verdicts.drift).toBe(1);
    expect(await hostsTold()).toEqual([["web1"]]);
    expect(await streams.unfinishedEnvironments(server.services.store.db)).toEqual([]);
  });
});
