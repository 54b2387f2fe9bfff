import { expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { copied, madeRun } from "../testing/made-run.ts";

const server = useApp("sqlite");
const runAt = (file: string, hour: number, finds = "a\n") =>
  madeRun({
    start: Date.now() - (9 - hour) * 3_600_000,
    hosts: ["web1"],
    file,
    tasks: [["Copy", () => copied("/etc/a", "a\n", finds)]],
  });
const sourcesIn = async (run: { id: string }) =>
  (await server.admin.all(`/runs/${run.id}/changes/groups`)).map(({ task }) => task.source);

it.each([
  ["/srv/job/ops/site.yml", { checkout: "/srv/job" }, null, "ops/site.yml"],
  ["/srv/job/ops/site.yml", { checkout: "/srv/jo" }, null, "site.yml"],
  ["/srv/playbooks/site.yml", { checkout: "/srv/playbooks/" }, null, "site.yml"],
  ["/home/runner/work/infra/infra/ops/site.yml", {}, null, "ops/site.yml"],
  ["/runner/project/ops/site.yml", {}, null, "ops/site.yml"],
  ["/builds/a/b/infra/ops/site.yml", { ci_url: "https://git.example.org/a/b/infra/-/jobs/7" }, null, "ops/site.yml"],
  ["/builds/a/ansible/ansible/site.yml", {}, "https://git.example.org/a/ansible.git", "ansible/site.yml"],
  ["/home/me/infra/ansible/site.yml", {}, "https://git.example.org/a/infra/", "ansible/site.yml"],
  ["/var/jenkins/infra/main/site.yml", {}, "https://git.example.org/a/infra", "site.yml"],
])("finds the repository of %s, given %o and %s", async (file, params, repositoryUrl, source) => {
  const { name } = await server.admin.ok("POST", "/projects", { name: newProjectName() });
  await server.admin.ok("PATCH", `/projects/${name}`, { repositoryUrl });
  expect(await sourcesIn(await server.admin.upload(name, runAt(file, 0, "b\n"), params))).toEqual([`${source}:5`]);
});

it("keeps a task's history and its finding when the root becomes known", async () => {
  const project = newProjectName();
  const file = "/srv/job/ansible/site.yml";
  await server.admin.upload(project, runAt(file, 0), { mode: "apply" });
  await server.admin.upload(project, runAt(file, 1, "edited\n"), { mode: "check" });
  const [before] = await server.admin.all(`/projects/${project}/findings`);
  await server.admin.upload(project, runAt(file, 2, "edited\n"), { mode: "check", checkout: "/srv/job" });
  expect(await server.admin.all(`/projects/${project}/findings`)).toMatchObject([
    { id: before.id, kind: "drift", playbook: before.playbook, source: "ansible/site.yml:5" },
  ]);
});
