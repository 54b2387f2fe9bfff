import { expect, test } from "vitest";
import { createRedactor, type JsonObject, redactionMarker, toCallbackDocument } from "../index.ts";
import { onlyRun } from "../testing/samples.ts";

function redacted(vault: string[], result: JsonObject, more: JsonObject = {}) {
  const events = [
    { event: "play", id: "p", name: "Play" },
    { event: "task", entry: 1, id: "t", name: "Task", path: "/infra/roles/grafana/tasks/main.yml:1" },
    { event: "result", entry: 1, task: "t", host: "web-north", status: "ok", action: "command", result, ...more },
    { event: "stats", stats: {}, vault },
  ];
  const run = onlyRun(events.map((event) => JSON.stringify({ driftsift: 1, run: "r", ...event })).join("\n"));
  const redactor = createRedactor({ key: "test" });
  const once = redactor.run(onlyRun(JSON.stringify(toCallbackDocument(run))));
  expect(once).not.toHaveProperty("vaultValues");
  expect(redactor.run(structuredClone(once))).toEqual(once);
  return once.plays[0]?.tasks[0]?.results[0];
}

const outline = (value: unknown) => JSON.parse(JSON.stringify(value).replace(new RegExp(redactionMarker, "g"), "§"));

test("a value from Vault goes from texts, numbers, keys, split commands and the delegate's name", () => {
  const vault = ["swordfish", "48291736", "two odd words", "lowercaselettersonly", "10.9.8.7"];
  const result = {
    ...{ owner: "swordfish", item: [48291736, 12], port: 48291736, cmd: ["echo", "two", "odd", "words", "now"] },
    seen: { lowercaselettersonly: "x" },
  };
  expect(outline(redacted(vault, result, { delegated_to: "10.9.8.7" }))).toMatchObject({
    data: { owner: "§", item: ["§", 12], port: "§", cmd: ["echo", "§", "§", "§", "now"], seen: { "§": "x" } },
    hints: { delegatedTo: "§" },
  });
});

test("a short or common value stays, and so does one that the playbook spells out", () => {
  const vault = ["true", "8080", "admin", "Present", "localhost", "grafana", "web-north", "command"];
  expect(redacted(vault, { msg: vault.join(" ") })?.data.msg).toBe(vault.join(" "));
});

test("a value has the marker that its name would give it, and none of it is left by a shape", () => {
  const data = redacted(["Zq7 made;up"], { password: "Zq7 made;up", msg: "run TOKEN=Zq7 made;up now" })?.data;
  expect(data?.msg).toBe(`run TOKEN=${data?.password} now`);
});

test.each([
  [
    "a rotated value",
    "a 1\njoin old-one now\njoin x\n",
    "a 1\njoin n3w-one now\njoin x\n",
    "a 1\njoin § now\njoin x\n",
  ],
  ["a line that no longer fits", "join old-one\nb 2\n", "join n3w-one now\nb 3\n", "join §\nb 2\n"],
  ["two values in a line", "at n3w-two:old-one@db\r\n", "at n3w-two:n3w-one@db\r\n", "at §:§@db\r\n"],
  ["a value alone on its line", "a\n  old-one\nb\nc\n", "a\n  n3w-one\nb\n", "a\n  §\nb\nc\n"],
  ["an encrypted file", "[x]\nold\n", "[x]\nwhole\n", "§\n§\n"],
  ["nothing, where the value stands on both sides", "join n3w-one\njoin x\n", "join n3w-one\n", "join §\njoin x\n"],
])("the other side of a diff loses %s", (_, before, after, expected) => {
  const diff = redacted(["n3w-one", "n3w-two", "[x]\nwhole"], { diff: { before, after } })?.data.diff as JsonObject;
  expect(outline(diff.before)).toBe(expected);
  const sameLines = (one: string, other: string) => one.split("\n").map((line) => other.split("\n").includes(line));
  expect(sameLines(String(diff.before), String(diff.after))).toEqual(sameLines(before, after));
});
