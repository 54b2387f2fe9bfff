import { expectUsable, goTo, section } from "./support/checks.ts";
import { createAccount, fixture, recorded, startSite } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

test("from the first sign-in to a hand edit shown as drift, and an unguarded command as noise", async ({ visitor }) => {
  const site = await startSite();
  try {
    const page = await visitor();
    await page.goto(site.url);
    await expect(page.getByText("There is no account yet")).toBeVisible();
    await expectUsable(page);
    await createAccount(page, site.setupLink, "Admin");

    const lines = page.getByRole("figure", { name: "The lines for CI" }).locator("pre");
    await expect(lines).toContainText("node driftsift.mjs run -- ansible-playbook site.yml --diff");
    await expect(lines).toContainText(`DRIFTSIFT_URL=${site.url} DRIFTSIFT_PROJECT=default`);
    const token = /TOKEN=(\S+)/.exec(await lines.innerText())?.[1] ?? "";
    await page.reload();
    await expect(lines).toContainText(`TOKEN=${token}`);
    await page.getByText("Where there is no Node").click();
    await expect(page.getByRole("figure", { name: "without Node" })).toContainText(
      `Bearer ${token}" ${site.url}/api/v1/projects/default/runs`,
    );
    await expectUsable(page);

    const secondTab = await page.context().newPage();
    await secondTab.goto(page.url());
    await expect(secondTab.getByRole("figure")).toContainText("=TOKEN");
    expect((await site.call("GET", "/projects/default/tokens")).items).toHaveLength(1);
    await secondTab.getByRole("button", { name: "Make an upload token" }).click();
    await expect(secondTab.getByRole("figure")).toContainText("dsft_");
    await secondTab.close();

    await site.uploadHistory("default", "web-fleet", { to: 5, token });
    await expect(section(page, "The last runs")).toContainText("2 are drift.");

    await goTo(page, "Runs");
    await page.getByRole("link", { name: "2 drift" }).click();
    const edit = section(page, "Drift").getByRole("article", { name: "web : Render nginx.conf" });
    await expect(edit.getByRole("link", { name: "web2" })).toBeVisible();
    await expect(edit.locator(".diff-text.diff-removed")).toContainText("server_tokens on");
    await expect(edit.locator(".diff-text.diff-added")).toContainText("server_tokens off");

    await goTo(page, "Flaky changed");
    await expect(page.getByRole("listitem", { name: "Read the application version" })).toContainText(
      "Unguarded command",
    );
    await expect(page.getByRole("listitem", { name: "web : Render nginx.conf" })).toHaveCount(0);
    await page.close();
  } finally {
    await site.stop();
  }
});

test("files are dropped or chosen, and a bad one is refused with its cause", async ({ admin: page, refusals }) => {
  refusals.push(400, 422);
  await page.goto("/");
  await page.getByRole("button", { name: /^Project:/ }).click();
  await page.getByRole("button", { name: "New project" }).click();
  await page.getByLabel("Name").fill("dropped");
  await page.keyboard.press("Enter");
  await expect(page.getByText("dropped has no runs yet")).toBeVisible();

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "run.json"));
    return transfer;
  }, recorded("inputs/clean.json.gz").toString());
  await page.dispatchEvent("main", "dragover", { dataTransfer });
  await expect(page.getByText("Drop to upload to dropped")).toBeVisible();
  await page.dispatchEvent("main", "drop", { dataTransfer });
  const dialog = page.getByRole("dialog", { name: "Upload runs" });
  await expect(dialog.getByRole("link", { name: "5 changes, 0 drift" })).toBeVisible();

  await dialog
    .locator("input[type=file]:not([webkitdirectory])")
    .setInputFiles([fixture("inputs/clean.json.gz"), fixture("inputs/default-callback.log.gz")]);
  await expect(dialog.getByRole("link", { name: "Already stored" })).toBeVisible();
  await expect(dialog.getByRole("alert")).toContainText("ANSIBLE_STDOUT_CALLBACK");
  await expect(dialog.getByText("2 of 3 files uploaded, 1 refused")).toBeVisible();
  await expectUsable(page);

  await dialog.getByRole("link", { name: "5 changes, 0 drift" }).click();
  await expect(page.getByRole("link", { name: "All results 8" })).toBeVisible();
  await page.getByRole("button", { name: /^Project:/ }).click();
  await page.getByRole("link", { name: "default", exact: true }).click();
  await expect(page).toHaveURL("/projects/default");
});
