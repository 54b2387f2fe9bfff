import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo } from "../testing/fleet.ts";
import { copied, madeRun } from "../testing/made-run.ts";
import { watchOutbox } from "../testing/outbox.ts";

const files = { motd: "/etc/motd", sudoers: "/etc/sudoers.d/ops", app: "/etc/app.conf", sshd: "/etc/ssh/sshd_config" };

describe.each(databases)("what needs a person first, on %s", (kind) => {
  const server = useApp(kind);

  /** An apply has corrected motd and sudoers. A check then finds app and sshd edited. */
  async function fleet(project = newProjectName()) {
    const run = (hours, mode, edited) => {
      const tasks = Object.entries(files).map(([name, path]) => [
        name,
        () => copied(path, "a\n", edited.includes(name) ? "b\n" : "a\n"),
      ]);
      return server.admin.upload(project, madeRun({ start: +daysAgo(1) + hours * 3_600_000, hosts: ["web1"], tasks }), {
        mode,
      });
    };
    await run(0, "apply", []);
    await run(1, "apply", ["motd", "sudoers"]);
    const check = await run(2, "check", ["app", "sshd"]);
    const queue = async (query = "") =>
      (await server.admin.all(`/projects/${project}/findings?${query}`)).map(({ task }) => task);
    return { project, check, queue };
  }

  it("puts drift that is still present first, and within that what is sensitive", async () => {
    const { project, check, queue } = await fleet();
    expect(await queue()).toEqual(["sshd", "app", "sudoers", "motd"]);
    expect(await queue("condition=present")).toEqual(["sshd", "app"]);
    expect(await queue("sensitive=true")).toEqual(["sshd", "sudoers"]);

    await server.admin.ok("PATCH", `/projects/${project}`, { sensitivePaths: ["/etc/app.*"] });
    expect(await queue("sensitive=true")).toEqual(["app"]);
    expect(await server.admin.all(`/runs/${check.id}/changes/groups`)).toMatchObject([
      { title: "app", sensitive: true },
      { sensitive: false },
    ]);
    await server.admin.ok("PATCH", `/projects/${project}`, { sensitiveModules: ["ansible.builtin.copy"] });
    expect(await queue("sensitive=false")).toEqual([]);
  });

  it("says so in messages, and can send those alone to a channel", async () => {
    const project = newProjectName();
    const messages = await watchOutbox(server, project);
    const channel = { kind: "slack", name: "Security", events: ["sensitive-drift"], url: "https://hooks.example.org/" };
    await server.admin.ok("POST", `/projects/${project}/channels`, channel);
    await fleet(project);
    expect(
      (await messages())
        .slice(-2)
        .map(({ events, title, items }) => [events, title.split(": ")[1], items.map((item) => item.title)]),
    ).toEqual([
      [["drift"], "drift in 2 tasks (1 sensitive)", ["New drift: sshd on web1 (sensitive)", "New drift: app on web1"]],
      [["sensitive-drift"], "drift in 1 task (1 sensitive)", ["New drift: sshd on web1 (sensitive)"]],
    ]);
  });
});
