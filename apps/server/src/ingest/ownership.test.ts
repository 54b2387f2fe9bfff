import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { input } from "../testing/recorded.ts";

const whole = input("clean.json").toString();
function altered(change: (document) => unknown): string {
  const document = JSON.parse(whole);
  change(document);
  return JSON.stringify(document);
}
const firstLines = (name: string, share: number) => {
  const lines = input(name).toString().split("\n");
  return lines.slice(0, Math.floor(lines.length * share)).join("\n");
};

describe("two upload tokens", () => {
  const server = useApp("sqlite");

  async function twoUploaders() {
    const project = newProjectName();
    async function uploader() {
      const { token } = await server.admin.ok("POST", `/projects/${project}/tokens`, { name: "ci", scope: "upload" });
      const client = server.admin.withToken(token);
      return {
        send: (body: string | Buffer) => client.call("POST", `/projects/${project}/runs`, body),
        reads: async (id: string) => (await client.call("GET", `/runs/${id}/changes`)).status === 200,
      };
    }
    return { project, first: await uploader(), second: await uploader() };
  }

  it("lets neither read or replace the other's run by naming its first play", async () => {
    const { first, second } = await twoUploaders();
    const { id } = (await first.send(whole)).body.runs[0];
    const before = await server.admin.get(`/runs/${id}/raw`);
    const longer = altered(({ plays }) => plays.push({ ...plays[0], play: { ...plays[0].play, id: "another" } }));
    for (const body of [
      altered(({ plays }) => plays[0].tasks.splice(0)),
      altered(({ plays }) => Object.assign(Object.values(plays[0].tasks[1].hosts)[0], { msg: "Made up" })),
      longer,
    ]) {
      const answer = await second.send(body);
      expect([answer.status, answer.text.includes(id), await second.reads(id)]).toEqual([409, false, false]);
    }
    expect(await server.admin.get(`/runs/${id}/raw`)).toEqual(before);
    expect((await first.send(longer)).body.runs).toMatchObject([{ id, duplicate: false }]);
  });

  it("takes the same run from a renewed token, also once more is redacted", async () => {
    const { project, first, second } = await twoUploaders();
    const { id } = (await first.send(input("secrets.json"))).body.runs[0];
    await server.admin.ok("PATCH", `/projects/${project}`, { redactionPatterns: ["north-\\d"] });
    expect((await second.send(input("secrets.json"))).body.runs).toMatchObject([{ id, duplicate: true }]);
    expect(await second.reads(id)).toBe(true);
  });

  it.each(["clean.jsonl", "runner-events.jsonl"])("lets only the whole of %s replace its beginning", async (name) => {
    const { first, second } = await twoUploaders();
    const { id } = (await first.send(firstLines(name, 0.7))).body.runs[0];
    expect((await second.send(firstLines(name, 0.4))).body.runs).toMatchObject([{ id, duplicate: true }]);
    expect(await second.reads(id)).toBe(false);
    const madeUp = input(name)
      .toString()
      .replace(/"changed": ?true/g, '"changed":false');
    expect((await second.send(madeUp)).status).toBe(409);
    expect((await second.send(input(name))).body.runs).toMatchObject([{ id, duplicate: false }]);
    expect([await first.reads(id), await second.reads(id)]).toEqual([true, true]);
  });
});
