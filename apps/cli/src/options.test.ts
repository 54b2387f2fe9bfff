import { expect, test } from "vitest";
import { Workspace } from "./testing/workspace.ts";

test.each([
  ["plan", "--commit", "--fresh"],
  ["fix", "--fresh", "--commit"],
  ["findings", "--host", "--branch"],
])("%s lists the flags of run that it uses, such as %s, and takes others, such as %s", async (name, used, unused) => {
  const workspace = new Workspace();
  const { stdout } = await workspace.cli(name, "--help");
  expect([stdout.includes(used), stdout.includes(unused)]).toEqual([true, false]);
  const { stderr } = await workspace.cli(name, "--project=p", "--fresh", "--commit=abc", "--branch=main", "list");
  expect(stderr).not.toContain("unknown option");
});

test("--host is not passed over in silence where it would seem to narrow the hosts", async () => {
  const workspace = new Workspace();
  expect((await workspace.cli("adopt", "5f0c2a9be417c81d", "--host", "web1")).stderr).toContain("use --limit");
  workspace.env.DRIFTSIFT_HOST_NAME = "web1";
  expect((await workspace.cli("adopt", "5f0c2a9be417c81d")).stderr).not.toContain("--limit");
});
