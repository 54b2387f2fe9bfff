import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { dialogButton, expectUsable, goTo, section } from "./support/checks.ts";
import { expect, test } from "./support/test.ts";

const home = "/projects/fleet";
const repository = "https://git.example.org/ops/infra";
let runs: Record<number, string>;

test.beforeAll(async ({ site, adminState: _ }) => {
  runs = await site.uploadHistory("fleet", "web-fleet", { params: { ci_url: "https://ci.example.org/jobs/1" } });
  await site.uploadHistory("fleet", "tug-of-war", { to: 7, params: { environment: "edge" } });
  await site.call("PATCH", home, { repositoryUrl: repository });
});

test("the overview leads with drift, opens a run from its bar, and needs under 300 KB of script", async ({
  admin: page,
}) => {
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => response.request().resourceType() === "script" && scripts.push(response.body()));
  await page.goto(home);
  await expect(section(page, "The last runs")).toContainText(/The last runs reported \d+ changes\. 9 are drift\./);
  await expect(section(page, "Open drift")).toContainText("Install a sudo rule");
  await expect(section(page, "Noisiest tasks").getByRole("listitem")).toHaveCount(5);
  await expect(section(page, "Playbooks").getByRole("listitem")).toHaveCount(2);
  await expect(page.locator(".recharts-bar-rectangle path").first()).toBeVisible();

  const gzipped = (await Promise.all(scripts)).reduce((total, script) => total + gzipSync(script).length, 0);
  console.log(`The first view, with its chart, loads ${gzipped} bytes of gzipped script.`);
  expect(gzipped).toBeGreaterThan(50_000);
  expect(gzipped).toBeLessThan(300_000);
  await expectUsable(page);

  await page.getByLabel("Environment").selectOption("default");
  await expect(section(page, "The last runs")).toContainText("None is drift.");
  const firstDrift = page.locator(".recharts-bar-rectangle path[fill*=drift]").first();
  await firstDrift.hover();
  await expect(page.locator(".trend-tip")).toContainText("Drift");
  await firstDrift.click();
  await expect(page).toHaveURL(`${home}/runs/${runs[5]}`);
});

test("the history's filters survive reload and Back, and two runs are compared", async ({ admin: page }) => {
  await page.goto(`${home}/runs`);
  const rows = page.getByRole("table", { name: "Runs" }).locator("tbody tr");
  await expect(rows).toHaveCount(20);
  await expectUsable(page);
  await page.getByLabel("Environment").selectOption("default");
  await expect(rows).toHaveCount(13);
  await page.getByLabel("Has drift").click();
  await expect(rows).toHaveCount(6);
  await page.reload();
  await expect(rows).toHaveCount(6);
  await page.goBack();
  await expect(rows).toHaveCount(13);
  await page.getByLabel("Exact host name").fill("web4");
  await expect(rows).toHaveCount(2);
  await page.getByLabel("To", { exact: true }).fill("2020-01-01");
  await expect(page.getByText("No run matches")).toBeVisible();
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(page.getByLabel("Exact host name")).toHaveValue("");

  const row = (number: number) => rows.filter({ has: page.locator(`a[href$="${runs[number]}"]`) });
  await expect(row(5).getByRole("link", { name: "CI job" })).toHaveAttribute("href", "https://ci.example.org/jobs/1");
  await expect(row(5).getByRole("link", { name: "6ddcf95" })).toHaveAttribute("href", /infra\/commit\/6ddcf95\w+$/);
  await expect(row(5).locator("time")).toHaveAttribute("title", /^2026-12-25 \d\d:\d\d:\d\d UTC$/);
  await row(12).getByRole("checkbox").check();
  await row(5).getByRole("checkbox").check();
  await page.getByRole("button", { name: "Compare the two" }).click();
  await expect(section(page, "Hosts added")).toContainText("web4");
  await expect(section(page, "Tasks added")).toContainText("Rotate application logs");
  await expect(section(page, "Now quiet")).toContainText("base : Forbid root login");
  await expect(section(page, "Changed in both")).toContainText("Restart the worker");
  await expectUsable(page);

  await page.goto(`${home}/runs/${runs[5]}/compare`);
  await section(page, "Newly changed")
    .getByRole("link", { name: /nginx conf|nginx\.conf/ })
    .click();
  await expect(page.getByRole("dialog", { name: "Result" })).toContainText("server_tokens on");
});

test("a run shows drift first, with the edit marked apart from known noise", async ({ admin: page }) => {
  await page.goto(`${home}/runs/${runs[8]}`);
  await expect(page.getByRole("heading", { level: 2 })).toHaveText([/^Drift 2/, /^Follow-up 3/, /^Noise/]);
  const site = section(page, "Drift").getByRole("article", { name: "web : Render the site" });
  await expect(site.locator(".diff-text.diff-removed", { hasText: "allow all" })).toContainText("edited on the host");
  await expect(site.locator(".diff-text.diff-removed", { hasText: "known noise" })).toHaveCount(1);
  await expect(site.locator(".diff-added:not(.diff-noise) mark")).toHaveText("deny");
  await expect(site.getByRole("list", { name: "What it set off" })).toContainText("Purge the page cache");
  await expect(site.getByRole("link", { name: /main\.yml:\d+/ })).toHaveAttribute(
    "href",
    /infra\/blob\/6cd3b28\w+\/roles\/web\/.*#L\d+$/,
  );
  await expect(section(page, "Drift").getByRole("row", { name: /^mode/ })).toContainText("0777");
  await expect(section(page, "Noise").getByRole("article")).toHaveCount(0);
  await expectUsable(page);

  await site.getByRole("button", { name: "Side by side" }).click();
  await page.getByRole("button", { name: /^Noise/ }).click();
  await page.reload();
  await expect(site.getByRole("row", { name: /allow all.*deny all/ })).toBeVisible();
  await expect(section(page, "Noise").getByRole("article", { name: "Restart the worker" })).toContainText(
    "Forced restart",
  );

  await page.getByRole("link", { name: /^All results/ }).click();
  await page.getByLabel("Search hosts, tasks and output").fill("allow all");
  await expect(page.getByRole("table", { name: "Results" }).locator("tbody tr")).toHaveCount(1);
  await page.getByRole("link", { name: "web : Render the site" }).click();
  await page.reload();
  await expect(page.getByRole("figure", { name: "The result's JSON" })).toContainText('"changed": true');
  await expectUsable(page);
});

test("a verdict links to the rule that gave it", async ({ admin: page }) => {
  await page.goto(`${home}/runs/${runs[8]}`);
  const link = section(page, "Drift")
    .getByRole("link", { name: /^Rule: / })
    .first();
  const rule = await link.locator(".mono").innerText();
  await link.click();
  const explained = page.locator(".rule[aria-current]");
  await expect(explained).toBeInViewport();
  await expect(explained).toContainText(rule);
  await expect(explained).toContainText("Drift");
  await expectUsable(page);
});

test("the flaky-changed report gives each task its cause and fix, and exports", async ({ admin: page }) => {
  await page.goto(`${home}/noise?environment=default`);
  const task = (name: string) => page.getByRole("listitem", { name, exact: true });
  await expect(task("Restart the worker")).toContainText("Always");
  await expect(task("web : Render the upstream list")).toContainText("Sometimes");
  await task("base : Write the message of the day")
    .getByRole("button", { name: /^Reason and fix/ })
    .click();
  await expect(task("base : Write the message of the day")).toContainText("Offending line");
  await expectUsable(page);

  await page.getByLabel("Grouping").selectOption("cause");
  await expect(section(page, "Conflicting tasks")).toContainText("Turn on debug logging");
  await page.getByLabel("Grouping").selectOption("role");
  await expect(section(page, "base")).toContainText("Set the admin password");

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Markdown" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("Restart the worker");

  await page.getByRole("link", { name: /^Fixed/ }).click();
  await expect(task("Show which version is installed")).toContainText("Fixed since");
});

test("search finds a task by its file, and the task's grid opens a cell's evidence by keyboard", async ({
  admin: page,
}) => {
  await page.goto(`${home}/runs`);
  await expect(page.getByRole("heading", { name: "Runs" })).toBeVisible();
  await page.keyboard.press("/");
  await page.keyboard.type("conf.d/site.conf");
  await expect(page.getByRole("option", { selected: true, name: "/etc/nginx/conf.d/site.conf" })).toBeVisible();
  await expectUsable(page);
  await page.keyboard.press("Enter");

  await expect(page.getByRole("heading", { level: 1 })).toHaveText("web : Render the site");
  const grid = page.getByRole("table", { name: "Hosts by runs" });
  await expect(grid.getByRole("button", { name: /^web4, .*: Not observed$/ })).toHaveCount(11);
  await expect(
    section(page, "About this cause: volatile content").getByRole("heading", { level: 3 }).first(),
  ).toBeVisible();
  await expectUsable(page);

  await grid
    .getByRole("button", { name: /^web1, / })
    .last()
    .focus();
  for (let run = 13; run > 8; run--) await page.keyboard.press("ArrowLeft");
  await expect(grid.getByRole("button", { name: /^web1, .*: Drift$/ })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "Result" })).toContainText("allow all");
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await page.keyboard.press("Control+k");
  await page.keyboard.type("c5ea967");
  await page.getByRole("option", { name: /c5ea967/ }).click();
  await expect(page).toHaveURL(`${home}/runs/${runs[7]}`);
});

test("hosts are ranked by drift, and one is followed through its runs, rebuilt and retired", async ({
  admin: page,
}) => {
  await page.goto(home);
  await goTo(page, "Hosts");
  const rows = page.getByRole("table", { name: "Hosts" }).locator("tbody tr");
  await expect(rows).toHaveCount(7);
  await page.getByLabel("Environment").selectOption("edge");
  await expect(rows.first()).toContainText(/edge1.*8 changes/);
  await expectUsable(page);

  await page.goto(`${home}/runs/${runs[5]}`);
  await section(page, "Drift").getByRole("link", { name: "web3" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("web3");
  await page.getByLabel("Has drift").click();
  const timeline = page.getByRole("table", { name: "Timeline" }).locator("tbody tr");
  await expect(timeline).toHaveCount(4);
  await expect(timeline.last()).toContainText("base : Forbid root login");
  await expectUsable(page);

  await page.getByRole("button", { name: "Mark rebuilt" }).click();
  await dialogButton(page, "Mark rebuilt").click();
  await expect(page.getByText(/^Rebuilt \d/)).toBeVisible();
  await page.getByRole("button", { name: "Retire" }).click();
  await dialogButton(page, "Retire").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Retired");
  await goTo(page, "Hosts");
  await expect(rows).toHaveCount(6);
});
