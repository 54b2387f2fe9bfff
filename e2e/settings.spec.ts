import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { dialogButton, expectUsable, message, section } from "./support/checks.ts";
import { recorded } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

test("a channel is added and tested, and the log shows both outcomes", async ({ site, admin: page }) => {
  const bodies: string[] = [];
  const receiver = createServer(async (request, response) => {
    bodies.push(await text(request));
    response.writeHead(bodies.length === 1 ? 200 : 503).end();
  }).listen(0, "127.0.0.1");
  await once(receiver, "listening");
  try {
    await site.call("POST", "/projects", { name: "told" });
    await page.goto("/projects/told/settings?tab=notifications");
    await page.getByRole("button", { name: "Add a channel" }).click();
    await page.getByLabel("Name").fill("Pager");
    await page.getByLabel("Kind").selectOption("webhook");
    await page.getByLabel("URL").fill(`http://127.0.0.1:${(receiver.address() as AddressInfo).port}/hook`);
    await page.getByLabel("New noise").check();
    await dialogButton(page, "Add").click();
    await expect(page.getByRole("figure", { name: "The signing secret" })).toBeVisible();
    await expect(page.getByRole("table", { name: "Channels" })).toContainText("New or recurring drift, New noise");

    await page.getByRole("button", { name: "Send a test" }).click();
    await expect(message(page)).toContainText("The test reached Pager");
    expect(bodies[0]).toContain("told");
    await page.getByRole("button", { name: "Send a test" }).click();
    await expect(message(page)).toContainText(/did not reach Pager.*503/);
    await expect(page.getByRole("table", { name: "Deliveries" }).locator("tbody tr")).toHaveText([/503/, /Delivered/]);
    await expectUsable(page);

    await page.getByRole("button", { name: "Remove" }).click();
    await dialogButton(page, "Remove").click();
    await expect(page.getByText("Nobody is told yet")).toBeVisible();
  } finally {
    receiver.close();
  }
});

test("settings are saved, a pattern redacts stored runs, and retention previews before it prunes", async ({
  site,
  admin: page,
  refusals,
}) => {
  const aged = (day: number) =>
    Buffer.from(recorded("inputs/secrets.json.gz").toString().replaceAll("2026-12-25T", `2020-01-${day}T`));
  const [oldest, newest] = [await site.upload("kept", aged(10)), await site.upload("kept", aged(20))];
  const raw = async () => JSON.stringify(await site.call("GET", `/runs/${newest}/raw`));

  await page.goto("/projects/kept/settings");
  await page.getByLabel("Repository URL").fill("https://git.example.org/ops/infra");
  refusals.push(400, 422);
  await page.getByLabel("Quiet period").fill("99999");
  await page.getByLabel("Sensitive paths").fill(`/etc/a\n${"a".repeat(501)}`);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("alert")).toHaveText(
    "“Quiet period, in days” must be at most 36,500; Entry 2 of “Sensitive paths” must have at most 500 characters.",
  );
  await page.getByLabel("Sensitive paths").fill("/etc/a");
  await page.getByLabel("Quiet period").fill("21");
  await expect(page.getByLabel("Overdue after")).toHaveValue("7");
  await page.getByLabel("Overdue after").clear();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(message(page)).toContainText("Saved");
  await page.reload();
  await expect(page.getByLabel("Quiet period")).toHaveValue("21");
  expect((await site.call("GET", "/projects/kept")).settings.overdueAfterDays).toBeNull();
  await expectUsable(page);

  await page.getByRole("link", { name: "Secrets and retention" }).click();
  const save = section(page, "Redaction").getByRole("button", { name: "Save" });
  await page.getByLabel("Your own patterns").fill("north-(");
  await save.click();
  await expect(page.getByRole("alert")).toContainText("north-(");
  await page.getByLabel("Your own patterns").fill("south-\\d");
  await save.click();
  await expect(message(page)).toContainText("Saved");
  await page.getByRole("button", { name: "Apply to stored runs" }).click();
  await expect(page.getByRole("dialog")).toContainText("matches nothing");
  await dialogButton(page, "Redact for good").click();
  await expect(message(page)).toContainText("Nothing matched");

  await page.getByLabel("Your own patterns").fill("north-\\d\n");
  await page.getByRole("button", { name: "Show matches" }).click();
  await expect(section(page, "Redaction")).toContainText(/1 value would go from 2 runs.*north-1/);
  await expectUsable(page);
  expect(await raw()).toContain("north-1");
  await page.getByRole("button", { name: "Apply to stored runs" }).click();
  await dialogButton(page, "Save and redact for good").click();
  await expect(message(page)).toContainText("Applied to 2 stored runs: 1 value removed from 2 runs");
  expect(await raw()).not.toContain("north-1");
  await expectUsable(page);

  await page.getByLabel("Keep details").fill("9");
  await page.getByLabel("Keep runs").fill("2");
  await page.getByLabel("Keep runs").press("Enter");
  await expect(page.getByRole("alert")).toContainText("Make “Keep runs, in days” at least “Keep details, in days”");
  await page.getByLabel("Keep runs").clear();
  await page.getByLabel("Keep details").fill("1");
  await page.getByRole("button", { name: "Preview" }).click();
  await expect(page.getByRole("dialog")).toContainText(/This deletes the details of [12] run/);
  expect(await site.call("GET", `/runs/${oldest}`)).toMatchObject({ pruned: false });
  await dialogButton(page, "Save and prune").click();
  await expect(message(page)).toContainText("Deleted the details of");
  await page.goto(`/projects/kept/runs/${oldest}`);
  await expect(page.getByText("Retention has removed this run's results")).toBeVisible();

  await page.goto("/projects/kept");
  await expect(section(page, "Playbooks")).toContainText("Silent");
  await section(page, "Playbooks").getByRole("button", { name: "Retire" }).click();
  await dialogButton(page, "Retire").click();
  await expect(section(page, "Playbooks")).toContainText("Retired");
  await expect(section(page, "Playbooks")).not.toContainText("Silent");
  await section(page, "Hosts not heard from").getByRole("link", { name: "1 silent" }).click();
  await expect(page.getByRole("table", { name: "Hosts" }).locator("tbody tr")).toHaveText([/Silent/]);
});

test("a preview says which branch is not followed, and counts once that is set", async ({ site, admin: page }) => {
  const ids = await site.uploadHistory("branched", "tags-and-branches", { to: 9 });
  await page.goto(`/projects/branched/runs/${ids[9]}`);
  await expect(page.getByText("default does not follow the branch allow-root")).toBeVisible();

  await page.goto("/projects/branched/settings");
  await expect(page.getByText("Learnt from its runs: main.")).toBeVisible();
  await page.getByLabel("Branches of default").fill("main, allow-*");
  await page.getByRole("button", { name: "Set branches" }).click();
  await expect(message(page)).toContainText("Saved the branches of default");
  await expectUsable(page);
  expect((await site.call("GET", `/runs/${ids[9]}`)).preview).toBe(false);
});
