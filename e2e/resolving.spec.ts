import { daysAgo, scriptedRun, wanted } from "../apps/server/src/testing/fleet.ts";
import { message } from "./support/checks.ts";
import { detail } from "./support/queue.ts";
import { expect, test } from "./support/test.ts";

test("a finding has its commands, says how it ended, and closes with one key", async ({ site, admin: page }) => {
  const upload = (days: number, web1: string, check: boolean, commit: string) => {
    const { text, params } = scriptedRun({ at: daysAgo(days), found: { web1, web2: wanted }, check });
    return site.upload("resolving", Buffer.from(text), { ...params, commit });
  };
  await upload(3, wanted, false, "a".repeat(40));
  await upload(2, "workers 8\nlog_level info\n", true, "a".repeat(40));
  const [{ id }] = (await site.call("GET", "/projects/resolving/findings")).items;
  await page.goto(`/projects/resolving/review?finding=${id}`);
  await expect(page.getByLabel("The command that reverts it")).toContainText("site.yml --diff --limit web1");
  await expect(page.getByLabel("The command that adopts it")).toContainText(`driftsift adopt ${id} --write`);
  await expect(page.getByRole("button", { name: /^Close as/ })).toHaveCount(0);

  await upload(1, wanted, true, "b".repeat(40));
  await expect(page.getByRole("list", { name: "How it ended" })).toContainText(/Reverted on\s*web1.*bbbbbbb/);
  await expect(page.getByLabel("The command that reverts it")).toHaveCount(0);
  await page.keyboard.press("d");
  await expect(message(page)).toContainText("Closed as reverted");
  await expect(detail(page)).toContainText(/Closed \(reverted\): as of commit bbbbbbb/);
});
