import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { copied, madeRun } from "../apps/server/src/testing/made-run.ts";
import { dialogButton, expectUsable, goTo, message, section } from "./support/checks.ts";
import { detail, entry, open, queue, tab } from "./support/queue.ts";
import type { Site } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

const hour = 3_600_000;

/** Each run is an hour after the last. `finds` gives what a file holds on a host, where that is not what is wanted. */
function playbook(site: Site, project: string, files: string[], hosts = ["web1", "web2"]) {
  let start = Date.now() - 60 * hour;
  return (mode: string, finds = (_file: string, _host: string): string | undefined => undefined, only = files) => {
    start += hour;
    const tasks = only.map(
      (file) => [`Write ${file}`, (host) => copied(`/etc/${file}`, "a\n", finds(file, host))] as const,
    );
    return site.upload(project, Buffer.from(madeRun({ start, hosts, tasks })), { mode });
  };
}

/** Holds back the answers to a route until the function that it gives is called. */
async function delayed(page: Page, url: RegExp, method = "GET") {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(url, async (route) => {
    if (route.request().method() === method) await released;
    await route.continue();
  });
  return release;
}

test("mutes and corrections are listed, hold, and can be taken back", async ({ site, admin: page, refusals }) => {
  const run = playbook(site, "held", ["app.conf", "sudoers"]);
  await run("apply");
  await run("check", (_, host) => (host === "web1" ? "first\n" : undefined));
  await page.goto("/projects/held/review");
  await expect(queue(page)).toHaveText([/Write sudoers.*Sensitive/, /Write app.conf/]);
  const listed = page.getByRole("list", { name: "Mutes and corrections" }).getByRole("listitem");

  await test.step("a draft outlasts a look at another finding", async () => {
    await open(page, "Write app.conf");
    await page.getByRole("textbox", { name: "Comment" }).fill("Half a thought");
    await open(page, "Write sudoers");
    await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue("");
    await open(page, "Write app.conf");
    await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue("Half a thought");
  });

  await test.step("a colleague's mute is told, though a comment came after it", async () => {
    refusals.push(409);
    const id = new URL(page.url()).searchParams.get("finding");
    await page.keyboard.press("c");
    await site.call("PATCH", `/findings/${id}`, { state: "muted", reason: "First is agreed" });
    await site.call("POST", `/findings/${id}/comments`, { text: "As discussed" });
    await dialogButton(page, "Close").click();
    await expect(page.getByRole("alert")).toContainText("Muted: First is agreed");
    await dialogButton(page, "Cancel").click();
  });

  await test.step("each mute has its own line, and each host its own window", async () => {
    await run("check", (file, host) => (file === "sudoers" || host === "web1" ? "first\n" : "second\n"));
    await expect(entry(page, "Write app.conf")).toBeVisible();
    await expect(detail(page)).toContainText("second");
    await page.keyboard.press("m");
    await page.getByLabel("Reason").fill("Second is agreed");
    await dialogButton(page, "Mute").click();
    await expect(detail(page).getByRole("list", { name: "When each host drifted" }).getByRole("listitem")).toHaveText([
      /^web1: /,
      /^web2: /,
    ]);
    await tab(page, "Muted 1").click();
    await expect(listed).toHaveText([/First is agreed.*first/, /Second is agreed.*second/]);
    await expectUsable(page);
    await listed.last().getByRole("button", { name: "Take back" }).click();
    await expect(listed).toHaveText([/First is agreed/]);
  });

  await test.step("reopening takes a correction back", async () => {
    await tab(page, "Unresolved").click();
    await open(page, "Write sudoers");
    await page.keyboard.press("c");
    await page.getByRole("radio", { name: "Wrong verdict" }).check();
    await page.getByLabel("It should have been").selectOption("noise");
    await dialogButton(page, "Close").click();
    await goTo(page, "Overview");
    await expect(section(page, "Noisiest tasks")).toContainText("Write sudoers");
    await page.goto("/projects/held/review?state=closed");
    await expect(listed).toHaveText([/Corrected from drift to noise on web1, web2/]);
    await page.keyboard.press("o");
    await expect(listed).toHaveCount(0);
    await goTo(page, "Overview");
    await expect(section(page, "Noisiest tasks")).not.toContainText("Write sudoers");
    await expect(section(page, "Open drift")).toContainText("Write sudoers");
  });

  await test.step("the summary can be copied and printed, and the lists exported", async () => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await goTo(page, "Summary");
    await expect(section(page, "Live drift")).toContainText("second");
    await expect(section(page, "Muted drift")).toContainText("Muted: First is agreed");
    await expect(section(page, "Coverage")).toContainText("2 of 2 hosts checked, in 3 runs");
    await expect(section(page, "Edits found").locator(".recharts-bar-rectangle path")).toHaveCount(1);
    await expectUsable(page);
    await page.getByRole("button", { name: "Copy" }).click();
    await expect(message(page)).toContainText("Copied");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("## Muted drift: 1");
    await page.emulateMedia({ media: "print" });
    await expect(page.getByRole("navigation", { name: "Pages" })).toBeHidden();
    await page.emulateMedia({ media: "screen" });

    await goTo(page, "Review");
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "CSV" }).click();
    expect(readFileSync(await (await download).path(), "utf8")).toContain('"Write sudoers"');
  });
});

test("keys wait for a save, undo goes back step by step, and select all means all", async ({ site, admin: page }) => {
  const files = Array.from({ length: 620 }, (_, at) => `site${at}.conf`);
  const run = playbook(site, "many", files, ["web1"]);
  await run("apply");
  await run("check", () => "edited\n");
  await page.goto("/projects/many/review");
  await expect(detail(page).getByRole("heading", { level: 2 })).toHaveText("Write site0.conf");

  const release = await delayed(page, /\/findings$/, "PATCH");
  for (const key of "iaja") await page.keyboard.press(key);
  release();
  await expect(tab(page, "Acknowledged 2")).toBeVisible();
  await expect(entry(page, "Write site0.conf")).toContainText(/Acknowledged.*Admin/);
  for (const key of "uuu") await page.keyboard.press(key);
  await expect(message(page)).toContainText("Undone. Assigned to you: Write site0.conf");
  await expect(tab(page, "Open 620")).toBeVisible();

  await page.getByLabel("Select all").click();
  await expect(page.getByText("620 selected")).toBeVisible();
  await page.getByRole("button", { name: "Acknowledge" }).click();
  await expect(tab(page, "Acknowledged 620")).toBeVisible({ timeout: 60_000 });
});

test("pages say what was not looked at, and keep their place", async ({ site, admin: page, browser, adminState }) => {
  const hosts = Array.from({ length: 60 }, (_, at) => `web${at + 1}`);
  const run = playbook(site, "true", ["ntp.conf", "app.conf"], hosts);
  await run("apply");
  const drifted = await run("check", (file) => (file === "app.conf" ? "edited\n" : undefined));
  const tagged = await run("check", undefined, ["ntp.conf"]);

  await test.step("a run that left the drift out is not plainly clean", async () => {
    await page.goto("/projects/true");
    await expect(section(page, "The last runs")).toContainText("0 changes. 1 task went unchecked.");
    await page.goto(`/projects/true/runs/${tagged}/compare`);
    await expect(section(page, "Not observed")).toContainText("60 results in 1 task");
    await page.getByRole("button", { name: "and 54 more" }).click();
    await expect(page.getByRole("link", { name: "web60" })).toBeVisible();
    await page.getByRole("link", { name: "Write app.conf" }).click();
    await expect(page.getByRole("dialog").getByRole("link", { name: /^site.yml, / })).toHaveAttribute(
      "href",
      new RegExp(drifted),
    );
    await page.goto(`/projects/true/runs/${drifted}?host=web99`);
    await expect(page.getByText("This run has no host named web99")).toBeVisible();
  });

  await test.step("Enter in search waits for what was typed", async () => {
    await page.keyboard.press("/");
    await page.getByRole("combobox").fill("web10");
    await expect(page.getByRole("option")).toHaveCount(1);
    await page.getByRole("combobox").fill("site.y");
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(/runs\?playbook=site.yml/);
  });

  await test.step("a link with dates shows the same runs in another zone", async () => {
    await page.getByLabel("From", { exact: true }).fill("2026-03-04");
    await expect(page).toHaveURL(/from=2026-03-03T15%3A00/);
    const elsewhere = await browser.newContext({ timezoneId: "America/Los_Angeles", storageState: adminState });
    const other = await elsewhere.newPage();
    const asked = other.waitForRequest(/api.*runs\?.*from=2026-03-03T15%3A00/);
    await other.goto(page.url());
    await asked;
    await elsewhere.close();
  });

  await test.step("a half-typed filter stays out of the next page's address", async () => {
    const release = await delayed(page, /hosts-page.*\.js/);
    await page.getByLabel("Exact host name").fill("we");
    await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: "Hosts" }).dispatchEvent("click");
    await page.waitForTimeout(500);
    release();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Hosts");
    expect(new URL(page.url()).search).toBe("");
  });

  await test.step("a rebuild can be undone", async () => {
    await page.getByRole("link", { name: "web2", exact: true }).click();
    for (const label of ["Mark rebuilt", "Undo the mark"]) {
      await page.getByRole("button", { name: label }).click();
      await dialogButton(page, label).click();
      await expect(page.getByRole("dialog")).toHaveCount(0);
    }
    await expect(page.getByRole("button", { name: "Undo the mark" })).toHaveCount(0);
  });

  await test.step("the focus follows to a finding, and stays on the last page of runs", async () => {
    await section(page, "To review").getByRole("link", { name: "Write app.conf" }).press("Enter");
    await expect(detail(page)).toBeFocused();
    for (let night = 0; night < 30; night++) await run("check");
    await detail(page).getByRole("link", { name: "Write app.conf" }).click();
    await page.getByRole("button", { name: "Older runs" }).press("Enter");
    await expect(page.getByRole("button", { name: "Older runs" })).toBeDisabled();
    await expect(page.getByRole("button", { name: "Older runs" })).toBeFocused();
  });
});

test("a mute without a diff warns that edits cannot be told apart", async ({ site, admin: page }) => {
  for (const [at, mode] of ["apply", "check"].entries()) {
    const result = () => ({ ...copied("/etc/app.conf", "a\n", at ? "b\n" : "a\n"), diff: [] });
    const text = madeRun({ start: Date.now() - (5 - at) * hour, hosts: ["web1"], tasks: [["Write app.conf", result]] });
    await site.upload("blind", Buffer.from(text), { mode });
  }
  await page.goto("/projects/blind/review");
  await open(page, "Write app.conf");
  await page.keyboard.press("m");
  await expect(page.getByRole("dialog")).toContainText("edits cannot be told apart");
  await expect(page.getByRole("dialog")).not.toContainText("reopens");
});
