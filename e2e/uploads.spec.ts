import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expectUsable, section } from "./support/checks.ts";
import { recorded } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

test("a dropped folder is uploaded, leaving is questioned, and refusals outlast the dialog", async ({
  site,
  admin: page,
  refusals,
}, { outputDir }) => {
  refusals.push(422);
  const folder = join(outputDir, "saved");
  function save(path: string, content: string | Buffer) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  save("nightly/run.json", recorded("inputs/clean.json.gz"));
  save("package.json", '{"name": "something else"}');
  save(".git/run.json", recorded("inputs/dry-run.json.gz"));
  // More than the browser lists at once.
  for (let count = 0; count < 120; count++) save(`job_events/${count}.md`, "");
  for (const [at, event] of recorded("inputs/runner-events.jsonl.gz").toString().trim().split("\n").entries())
    save(`job_events/${at + 1}-${JSON.parse(event).uuid}.json`, event);
  execFileSync("tar", ["-czf", "runs.tar.gz", "package.json"], { cwd: folder });

  await site.call("POST", "/projects", { name: "folders" });
  await page.goto("/projects/folders/runs");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Runs");
  const leavingIsQuestioned = () =>
    page.evaluate(() => !window.dispatchEvent(new Event("beforeunload", { cancelable: true })));
  let letThrough = () => {};
  const held = new Promise<void>((resolve) => {
    letThrough = resolve;
  });
  await page.route("**/folders/runs", (route) => held.then(() => route.continue()));

  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data });
  const dialog = page.getByRole("dialog", { name: "Upload runs" });
  await expect(dialog.getByText("0 of 4 files uploaded")).toBeVisible();
  expect(await leavingIsQuestioned()).toBe(true);

  await page.keyboard.press("Escape");
  letThrough();
  await expect(section(page, "Uploads")).toContainText("2 of 3 files uploaded, 1 refused, 1 more passed over");
  expect(await leavingIsQuestioned()).toBe(false);
  expect((await site.call("GET", "/projects/folders/runs")).items).toMatchObject([
    { complete: true },
    { complete: true },
  ]);
  await expectUsable(page);
  await section(page, "Uploads").getByRole("button", { name: "Show" }).click();
  await expect(dialog.getByRole("listitem").first()).toContainText(/runs\.tar\.gz.*tar archive/);
  await page.keyboard.press("Escape");
  await section(page, "Uploads").getByRole("button", { name: "Dismiss" }).click();
  await expect(section(page, "Uploads")).toHaveCount(0);
});
