import { daysAgo, scriptedRun, wanted } from "../apps/server/src/testing/fleet.ts";
import { expectUsable, goTo, section } from "./support/checks.ts";
import { expect, test } from "./support/test.ts";

test("a plan, what differs from git, and staging against production", async ({ admin: page, site }) => {
  const body = (days: number, found: Record<string, string | null>, wants: string, check = true) =>
    Buffer.from(scriptedRun({ at: daysAgo(days), found, check, wants: () => wants }).text);
  const [more, edited] = ["workers 8\nlog_level info\n", "workers 4\nlog_level <b>debug</b>\n"];
  const production = { environment: "production", mode: "check", commit: "c2" };
  await site.upload("fleet", body(20, { web1: "", web2: "", web3: "" }, wanted, false), {
    ...production,
    mode: "apply",
    commit: "c1",
  });
  await site.upload("fleet", body(10, { web1: wanted, web2: edited, web3: null }, more), production);
  await site.upload("fleet", body(1, { stage1: "" }, "workers 1\nlog_level info\n", false), {
    environment: "staging",
    mode: "apply",
  });
  const proposal = body(0, { web1: wanted, web2: edited }, `${more}timeout 60\n`);
  await site.call("POST", "/projects/fleet/plans?environment=production&branch=timeout", proposal);

  await page.goto("/projects/fleet");
  await goTo(page, "Differs from git");
  await expect(page.getByRole("row", { name: "web1" })).toContainText(/Waiting\s*Overdue.*waiting since.*c2/);
  await expect(page.getByRole("row", { name: "web3" })).toContainText("could not reach it");
  await expectUsable(page);

  await page.getByRole("link", { name: "Compare environments or hosts" }).click();
  await expect(section(page, "What the tasks ask for")).toContainText(/workers 1.*workers 8/);
  await page.getByRole("group", { name: "Compare" }).locator("select").selectOption("production");
  for (const [side, host] of [
    ["Compare", "web1"],
    ["With", "web3"],
  ]) {
    await page.getByRole("group", { name: side }).getByPlaceholder("All hosts").fill(host);
    await page.getByRole("option", { name: host }).click();
  }
  await expect(section(page, "What the tasks ask for")).toContainText(/− web1.*\+ web3.*workers 8.*workers 4/);
  await expectUsable(page);

  await goTo(page, "Plans");
  await page.getByRole("link", { name: "timeout" }).click();
  await expect(section(page, "What this branch changes").locator(".diff-added")).toHaveText("+timeout 60");
  await expect(section(page, "Already waiting, without this branch")).toContainText("workers 8");
  const overwritten = section(page, "Hand edits that the apply would overwrite");
  await expect(overwritten.locator(".diff-removed")).toContainText("<b>debug</b>");
  await expectUsable(page);
  await overwritten.getByRole("link", { name: "Open its finding" }).click();
  await expect(page.locator(".finding")).toContainText("web2");
});
