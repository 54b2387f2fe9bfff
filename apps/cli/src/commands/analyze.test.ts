import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import Ajv from "ajv-draft-04";
import { expect, test } from "vitest";
import { fromRoot, historyRuns, input, Workspace } from "../testing/workspace.ts";

const history = fromRoot("fixtures/histories/web-fleet");
const sarifSchema = fromRoot("node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
const junitSchema = fromRoot("node_modules/mocha-junit-reporter/test/resources/jenkins-junit.xsd");
const reports = ["junit=out/r.xml", "sarif=out/r.sarif", "markdown=out/r.md"].flatMap((file) => ["--report", file]);

async function expectValidReports(workspace: Workspace) {
  const xmllint = await workspace.shell(`xmllint --noout --schema "${junitSchema}" out/r.xml`);
  expect(xmllint.status, `${xmllint.stderr} (xmllint is in Debian's libxml2-utils)`).toBe(0);
  const ajv = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false });
  const isValid = ajv.validate(
    JSON.parse(readFileSync(sarifSchema, "utf8")),
    JSON.parse(workspace.read("out/r.sarif")),
  );
  expect(isValid, ajv.errorsText()).toBe(true);
}

test("reports drift in every format, and JUnit and SARIF are valid", async () => {
  const workspace = new Workspace();
  Object.assign(workspace.env, { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: workspace.path("summary.md") });
  const { status, stdout } = await workspace.cli("analyze", history, "--fail-on", "drift", ...reports);
  expect([status, stdout]).toEqual([
    10,
    expect.stringMatching(/^::error file=[\w/.]+,line=\d+,title=driftsift%3A drift::/m),
  ]);
  await expectValidReports(workspace);
  expect(workspace.read("out/r.xml")).toContain("<failure");
  expect(JSON.parse(workspace.read("out/r.sarif")).runs[0].results).toContainEqual(
    expect.objectContaining({ ruleId: "drift", level: "error" }),
  );
  expect(workspace.read("summary.md")).toMatch(/The gate failed[\s\S]*```diff/);
});

test("a run's text stays text", async () => {
  const workspace = new Workspace();
  const document = JSON.parse(gunzipSync(readFileSync(input("clean.json"))).toString());
  for (const { task } of document.plays[0].tasks) {
    Object.assign(task, { name: "<b>]]>&\x1b[2J\n::error::x ##[error] @team [a](b)", path: "a b,c.yml:3" });
  }
  workspace.write("run.json", JSON.stringify(document));
  workspace.env.GITHUB_ACTIONS = "true";
  const { stdout } = await workspace.cli("analyze", "run.json", ...reports);
  await expectValidReports(workspace);
  for (const text of ["\x1b", "\n::error::x", "##["]) expect(stdout).not.toContain(text);
  expect(stdout).toContain("file=a b%2Cc.yml,line=3");
  expect(workspace.read("out/r.md")).not.toMatch(/<b>|@team|\[a\]\(b\)/);
});

test("a gate that could not be evaluated is an error in JUnit and SARIF too", async () => {
  const workspace = new Workspace();
  expect(await workspace.cli("analyze", input("no-hosts.log"), "--fail-on", "drift", ...reports)).toMatchObject({
    status: 11,
  });
  await expectValidReports(workspace);
  expect(workspace.read("out/r.xml") + workspace.read("out/r.sarif")).toMatch(
    /<error[\s\S]*"executionSuccessful": false/,
  );
});

test.each([
  [[input("clean.json"), "--fail-on", "drift"], 0],
  [[input("clean.json"), "--fail-on", "undecided"], 10],
  [[input("dry-run.json"), "--fail-on", "blind-spots"], 10],
  [[...historyRuns("web-fleet", 1, 2), "--fail-on", "new-noise"], 10],
  [[history, "--latest", "--fail-on", "new-noise"], 0],
  [[input("killed.jsonl"), "--fail-on", "drift"], 11],
  [[input("default-callback.log")], 1],
  [["missing.json"], 1],
])("exit status, case %#", async (args, status) => {
  expect(await new Workspace().cli("analyze", ...args)).toMatchObject({ status });
});

test("shows no secret, and colour only when it is wanted", async () => {
  const workspace = new Workspace();
  workspace.env.FORCE_COLOR = "1";
  expect((await workspace.cli("analyze", input("secrets.json"))).stdout).toContain("\x1b[");
  workspace.env.NO_COLOR = "1";
  const { stdout } = await workspace.cli("analyze", input("secrets.json"));
  expect(stdout).toContain("pool: 12");
  for (const text of ["\x1b", "Pl4nted"]) expect(stdout).not.toContain(text);
});
