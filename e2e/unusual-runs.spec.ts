import { readFileSync } from "node:fs";
import { dialogButton, expectUsable, goTo, section } from "./support/checks.ts";
import { recorded } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

/** The same output as another run: a run is known by its play's id and start. */
const onDay = (run: Buffer, day: number) => Buffer.from(run.toString().replaceAll("2026-12-25T", `2026-12-${day}T`));

test("markup, formulas and odd keys in a run stay text", async ({ site, admin: page }) => {
  const markup = '<img src=x onerror=alert(1)> "quoted" | piped';
  let run = "";
  for (const day of [21, 22, 23, 24])
    run = await site.upload("odd", onDay(recorded("inputs/odd-values.json.gz"), day), { mode: "apply" });

  await page.goto(`/projects/odd/runs/${run}?kind=noise`);
  await expect(page.getByRole("link", { name: markup })).toBeVisible();
  await expect(page.getByRole("article", { name: markup })).toContainText("</script>");
  await page.getByRole("link", { name: /^All results/ }).click();
  await page.getByRole("link", { name: "Keys that objects already have" }).click();
  await expect(page.getByRole("figure", { name: "The result's JSON" })).toContainText(/"__proto__": \{\s+"x": 1/);
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Bytes that are not text" }).click();
  await expect(page.getByRole("figure", { name: "The result's JSON" })).toContainText("\\u001b[31mc");
  await page.keyboard.press("Escape");

  await goTo(page, "Flaky changed");
  await expect(page.getByRole("link", { name: "=1+2 @channel" })).toBeVisible();
  await expect(page.getByRole("link", { name: markup })).toBeVisible();
  await expect(page.locator("main img")).toHaveCount(0);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "CSV" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("'=1+2 @channel");
});

test("a dry run says what it proved and where it is blind", async ({ site, admin: page }) => {
  const run = await site.upload("dry", recorded("inputs/dry-run.json.gz"));
  await page.goto(`/projects/dry/runs/${run}`);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Check (inferred)");
  await page.getByRole("link", { name: "See its blind spots" }).click();
  const spots = section(page, "Blind spots and warnings").getByRole("listitem");
  await expect(spots.filter({ hasText: "Really ran and changed the host" })).toContainText("Really changed the host");
  await expectUsable(page);
  await page.getByRole("link", { name: "1 blind" }).click();
  await expect(page.getByRole("table", { name: "Results" }).locator("tbody tr")).toHaveText([/Blind spot/]);
});

test("failed, empty and cut-off runs never read as clean, and a run can be deleted", async ({
  site,
  admin: page,
  refusals,
}) => {
  const open = async (file: string) =>
    page.goto(`/projects/troubled/runs/${await site.upload("troubled", recorded(`inputs/${file}`))}`);
  await open("no-hosts.log.gz");
  await expect(page.getByText("No host matched, so this run proves nothing")).toBeVisible();
  await open("killed.jsonl.gz");
  await expect(page.getByText("The output stops before Ansible's recap")).toBeVisible();
  await open("failures.log.gz");
  await expect(section(page, "Failed").getByRole("listitem").filter({ hasText: "Fails on one host" })).toContainText(
    "non-zero return code",
  );
  await expectUsable(page);

  refusals.push(404);
  const deleted = page.url();
  await page.getByRole("button", { name: "Delete" }).click();
  await dialogButton(page, "Delete the run").click();
  await expect(page.getByRole("table", { name: "Runs" }).locator("tbody tr")).toHaveCount(2);
  await page.goto(deleted);
  await expect(page.getByRole("alert")).toContainText("Not found");
});

test("the grid and the host list draw only what is in view of 1,000 hosts", async ({ site, admin: page }) => {
  const run = JSON.parse(recorded("inputs/clean.json.gz").toString());
  const names = Array.from({ length: 1000 }, (_, number) => `host-${String(number).padStart(3, "0")}`);
  const onEveryHost = (byHost: object) => Object.fromEntries(names.map((name) => [name, Object.values(byHost)[0]]));
  for (const task of run.plays[0].tasks) task.hosts = onEveryHost(task.hosts);
  run.stats = onEveryHost(run.stats);
  const id = await site.upload("wide", Buffer.from(JSON.stringify(run)));

  await page.goto(`/projects/wide/runs/${id}`);
  await page.getByRole("article").first().getByRole("heading").getByRole("link").click();
  const grid = page.getByRole("table", { name: "Hosts by runs" });
  await expect(async () => {
    await page.locator(".grid-scroller").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
    await expect(grid.getByRole("rowheader", { name: "host-999" })).toBeVisible({ timeout: 300 });
  }).toPass({ intervals: [50], timeout: 60_000 });
  expect(await grid.getByRole("rowheader").count()).toBeLessThan(60);
  await page.getByLabel("Filter hosts").fill("host-007");
  await expect(grid.getByRole("rowheader")).toHaveText(["host-007"]);

  await page.goto("/projects/wide/hosts?sort=name");
  await expect(async () => {
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await expect(page.getByRole("link", { name: "host-999" })).toBeVisible({ timeout: 300 });
  }).toPass({ intervals: [50], timeout: 60_000 });
  expect(await page.getByRole("row").count()).toBeLessThan(100);
});
