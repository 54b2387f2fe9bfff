import { expect, test } from "vitest";
import { createRedactor, type JsonObject, redactionMarker, toCallbackDocument } from "../index.ts";
import { onlyRun } from "../testing/samples.ts";

const DIGEST = "5d".repeat(32);
const MARKERS = new RegExp(redactionMarker, "g");

function pluginRun(definition: JsonObject, result: JsonObject = {}) {
  const events = [
    { event: "start", extra_vars: [] },
    { event: "play", id: "p", name: "Play" },
    { event: "task", entry: 1, id: "t", name: "Task", ...definition },
    { event: "result", entry: 1, task: "t", host: "web", status: "ok", result },
    { event: "stats", stats: {} },
  ];
  const common = { driftsift: 1, run: "r", time: "2026-01-01T00:00:00Z" };
  return onlyRun(events.map((event) => JSON.stringify({ ...common, ...event })).join("\n"));
}

const redactedTask = (definition: JsonObject, result?: JsonObject, key = "key") =>
  createRedactor({ key }).run(pluginRun(definition, result)).plays[0]?.tasks[0];

test("a definition survives redaction, export, and redaction again", () => {
  const plain = { when: ["a", "b"], register: "api_token", notify: ["Restart"], tags: ["web"], rescue: true };
  const loop = { loop: "{{ users }}", variables: ["db_password", "users"] };
  const definition = {
    ...plain,
    ...loop,
    role_path: "/srv/roles/web",
    role_origin: "galaxy",
    arguments_digest: DIGEST,
  };
  const redactor = createRedactor({ key: "key", patterns: ["galaxy"] });
  const run = redactor.run(pluginRun(definition));
  expect(run.hints.extraVars).toEqual([]);
  expect(run.plays[0]?.tasks[0]?.hints).toEqual({
    ...plain,
    ...loop,
    rolePath: "/srv/roles/web",
    roleOrigin: "galaxy",
    argumentsDigest: expect.stringMatching(`^${redactionMarker}$`),
  });
  expect(redactor.run(onlyRun(JSON.stringify(toCallbackDocument(run))))).toEqual(run);
});

test("the stored digest depends on the key and on the arguments", () => {
  const stored = (digest: string, key: string) =>
    redactedTask({ arguments_digest: digest }, {}, key)?.hints?.argumentsDigest;
  const digests = [stored(DIGEST, "a"), stored(DIGEST, "a"), stored(DIGEST, "b"), stored("6e".repeat(32), "a")];
  expect(digests.map((digest) => digests.indexOf(digest))).toEqual([0, 0, 2, 3]);
});

test.each([
  ["db_password != 'hunter two'", "db_password != '#'"],
  [`"s3cret" == db['password'] and env == 'prod'`, `"#" == db['password'] and env == 'prod'`],
  ["api_token | default('abc') not in['old']", "api_token | default('#') not in['#']"],
  ["admin_pass == 123456", "admin_pass == #"],
  ["url == 'https://bob:hunter2@example.com/'", "url == 'https://bob:#@example.com/'"],
])("removes the secret from %s, in a condition and in the result that quotes it", (condition, expected) => {
  const task = redactedTask({ when: [condition] }, { false_condition: condition });
  const [once = ""] = task?.hints?.when ?? [];
  expect(once.replace(MARKERS, "#")).toBe(expected);
  expect(task?.results[0]?.data.false_condition).toBe(once);
  expect(redactedTask({ when: [once] })?.hints?.when).toEqual([once]);
});

test.each([
  "db_password is defined",
  "api_token is changed",
  "api_token.changed or token['changed']",
  "db_password != ''",
  "db_password == old_password",
  "db_password | length > 12",
  "token.rc != 0 and 'denied' in token.stderr",
  "password_file == 'shadow'",
  "item.key == 'port'",
])("leaves %s alone", (condition) => {
  expect(redactedTask({ when: [condition] })?.hints?.when).toEqual([condition]);
});

test("a secret that a result reveals is removed from conditions too", () => {
  const task = redactedTask({ when: ["word == 'Tr0ub4dor&3'"] }, { password: "Tr0ub4dor&3" });
  expect(task?.hints?.when).toEqual([`word == '${task?.results[0]?.data.password}'`]);
});
