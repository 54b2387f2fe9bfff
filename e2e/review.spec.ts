import { readFileSync } from "node:fs";
import { dialogButton, expectUsable, goTo, message, section } from "./support/checks.ts";
import { detail, entry, open, queue, tab } from "./support/queue.ts";
import { createAccount } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

test("two people review the nightly checks as they are uploaded", async ({ site, admin: lead, visitor }) => {
  const uploadNights = (from: number, to: number) => site.uploadHistory("nightly", "nightly-check", { from, to });
  const [rootLogin, resolver] = ["base : Forbid root login", "base : Pin the resolver"];
  await uploadNights(1, 4);
  const reviewer = await visitor();
  await createAccount(reviewer, await site.invite("nightly", "reviewer"), "Night reviewer");
  await goTo(reviewer, "Review");
  await lead.goto("/projects/nightly/review?kind=drift");
  await expect(lead.getByText("No finding matches")).toBeVisible();

  await test.step("new drift arrives without a reload, and is assigned and discussed", async () => {
    await uploadNights(5, 6);
    await open(lead, rootLogin);
    await expect(detail(lead)).toContainText(/Present on\s*app2/);
    await lead.keyboard.press("s");
    await lead.getByLabel("Assignee").selectOption({ label: "Night reviewer" });
    await dialogButton(lead, "Assign").click();
    await expect(lead.getByRole("dialog")).toHaveCount(0);
    await lead.keyboard.press("r");
    await lead.keyboard.type("Was this the <b>maintenance</b> on app2?");
    await lead.keyboard.press("Control+Enter");

    await reviewer.getByLabel("Whose").selectOption("me");
    await expect(queue(reviewer)).toHaveText([/Forbid root login/]);
    await open(reviewer, rootLogin);
    await expect(reviewer.getByRole("list", { name: "Timeline" })).toContainText(
      "Was this the <b>maintenance</b> on app2?",
    );

    await expectUsable(lead);
  });

  await test.step("a mute holds for the same edit, and a different edit breaks it", async () => {
    await uploadNights(7, 7);
    await reviewer.getByRole("button", { name: "Clear filters" }).click();
    await open(reviewer, resolver);
    await reviewer.keyboard.press("a");
    await expect(entry(lead, resolver)).toContainText("Acknowledged");
    await expect(detail(reviewer)).toContainText("Acknowledged");
    await reviewer.keyboard.press("m");
    await reviewer.getByLabel("Reason").fill("Permissions are being tested on app3");
    await reviewer.keyboard.press("Enter");
    await expect(entry(reviewer, resolver)).toHaveCount(0);

    await uploadNights(8, 8);
    await lead.reload();
    await tab(lead, "Muted 1").click();
    await expect(detail(lead)).toContainText("with no end: Permissions are being tested on app3");

    await uploadNights(9, 9);
    await expect(tab(lead, "Muted 0")).toBeVisible();
    await open(reviewer, resolver);
    await expect(detail(reviewer)).toContainText("198.51.100.1");
  });

  await test.step("a closed finding recurs", async () => {
    await uploadNights(10, 18);
    await reviewer.reload();
    await open(reviewer, rootLogin);
    await expect(detail(reviewer)).toContainText(/(Corrected on|Gone from)\s*app2/);
    await reviewer.keyboard.press("c");
    await reviewer.getByLabel("Note").fill("The apply put it back");
    await expectUsable(reviewer);
    await dialogButton(reviewer, "Close").click();
    await expect(entry(reviewer, rootLogin)).toHaveCount(0);

    await uploadNights(19, 19);
    await tab(lead, "Unresolved").click();
    await expect(entry(lead, rootLogin)).toContainText("Recurring ×1");
    await open(lead, rootLogin);
    await expect(lead.getByRole("list", { name: "Timeline" })).toContainText("The apply put it back");
  });
});

test("keys, bulk actions, undo, a conflict, a corrected verdict and the summary", async ({
  site,
  admin: page,
  refusals,
}) => {
  const runs = await site.uploadHistory("bulk", "tug-of-war", { to: 7 });
  await page.goto("/projects/bulk/review?kind=drift");
  await expect(queue(page)).toHaveCount(3);
  await expect(entry(page, "Pin the resolver")).toContainText("Keeps returning");
  await expect(queue(page).first()).toHaveAttribute("data-current", "true");

  await page.keyboard.press("x");
  await page.keyboard.press("j");
  await expect(queue(page).nth(1)).toHaveAttribute("data-current", "true");
  await page.keyboard.press("x");
  await expect(page.getByText("2 selected")).toBeVisible();
  await page.keyboard.press("c");
  await dialogButton(page, "Close").click();
  await expect(message(page)).toContainText("Closed: 2 findings");
  await expect(queue(page)).toHaveCount(1);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.keyboard.press("u");
  await expect(queue(page)).toHaveCount(3);

  refusals.push(409);
  await open(page, "Install a sudo rule");
  await page.keyboard.press("m");
  await page.getByLabel("Reason").fill("Agreed for edge1");
  await page.getByLabel("Only on some hosts").check();
  await page.getByLabel("edge1", { exact: true }).check();
  const { items: members } = await site.call("GET", "/projects/bulk/members");
  await site.call("PATCH", `/findings/${new URL(page.url()).searchParams.get("finding")}`, { assignee: members[0].id });
  await expect(page.locator(".queue-item", { hasText: "Install a sudo rule" })).toContainText("Admin");
  await dialogButton(page, "Mute").click();
  await expect(page.getByRole("alert")).toContainText("Nothing was saved");
  await expect(page.getByLabel("Reason")).toHaveValue("Agreed for edge1");
  await dialogButton(page, "Mute").click();
  await expect(message(page)).toContainText("Muted: Install a sudo rule");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  // The page last read this finding while it was closed, and the key must work before it has read it again.
  let answer = () => {};
  const answered = new Promise<void>((resolve) => {
    answer = resolve;
  });
  await page.route("**/api/v1/findings/*", (route) => answered.then(() => route.continue()));
  await entry(page, "base : Forbid root login").getByRole("link").click();
  await expect(entry(page, "base : Forbid root login")).toHaveAttribute("data-current", "true");
  await page.keyboard.press("c");
  await page.getByRole("radio", { name: "Wrong verdict" }).check();
  answer();
  await page.getByLabel("It should have been").selectOption("intended");
  await dialogButton(page, "Close").click();
  await expect(entry(page, "Forbid root login")).toHaveCount(0);
  await page.goto(`/projects/bulk/runs/${runs[7]}`);
  await expect(section(page, "Intended")).toContainText("Admin corrected the verdict to intended");

  await goTo(page, "Summary");
  await page.getByLabel("From", { exact: true }).fill("2026-01-01");
  await expect(page.getByText(/What the review did from 1 Jan/)).toBeVisible();
  await expect(section(page, "Closed")).toContainText("base : Forbid root login");
  await expect(section(page, "Still open")).toContainText("base : Pin the resolver");
  await expectUsable(page);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Markdown" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("Pin the resolver");
});
