import { expect, test } from "vitest";
import { useApp } from "../testing/app.ts";
import { daysAgo, scriptedRun, wanted } from "../testing/fleet.ts";
import { edit, otherEdit, startStory } from "../testing/story.ts";

const shared = useApp("sqlite");

test("a revert covers the hosts that still have the edit and are not muted, whichever run last saw each", async () => {
  const story = await startStory(shared.admin);
  await story.check({ a: edit, b: otherEdit, c: undefined });
  await story.check({ a: undefined, b: undefined, c: edit });
  const read = async (part: string) => shared.admin.ok("GET", `/findings/${(await story.finding()).id}/${part}`);
  expect(await read("revert")).toMatchObject({ command: "ansible-playbook site.yml --diff --limit a,b,c" });
  const [a, b, c] = (await read("outline")).sightings;
  expect([a.run === b.run, b.run === c.run]).toEqual([true, false]);

  await story.decide({ state: "muted", reason: "A test", hosts: ["b"] });
  await story.apply({ a: edit, b: undefined, c: undefined });
  expect((await read("revert")).hosts).toEqual(["c"]);
  expect((await read("outline")).sightings).toMatchObject([
    { host: "a", condition: "corrected" },
    { host: "c", condition: "present" },
  ]);

  await story.check();
  expect((await read("revert")).command).toBeNull();
  expect((await story.finding()).ending).toMatchObject({ how: "reverted" });
});

test("a revert names what its own task has waiting, on the hosts that it is limited to", async () => {
  const story = await startStory(shared.admin);
  const revert = async () => shared.admin.ok("GET", `/findings/${(await story.finding()).id}/revert`);
  await story.check({ a: edit });
  expect((await revert()).alsoChanges).toEqual([]);
  const wants = () => `${wanted}timeout 30\n`;
  const { text, params } = scriptedRun({ at: daysAgo(1), found: { a: edit, b: wanted }, check: true, wants });
  await shared.admin.upload(story.project, text, { ...params, commit: "later" });
  expect((await revert()).alsoChanges).toMatchObject([{ task: "Write app.conf", verdict: "intended", hosts: ["a"] }]);
});

test("noise has no edit to revert", async () => {
  const story = await startStory(shared.admin);
  await story.apply({}, { noisy: true });
  await story.apply({}, { noisy: true });
  const [{ id }] = await story.findings("kind=noise");
  expect((await shared.admin.call("GET", `/findings/${id}/revert`)).status).toBe(422);
});
