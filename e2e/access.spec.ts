import { dialogButton, expectUsable, goTo, message } from "./support/checks.ts";
import { createAccount, password } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

test("somebody is invited, promoted, changes their password, and is disabled", async ({
  site,
  admin,
  visitor,
  refusals,
}) => {
  refusals.push(400, 401, 403, 404, 410);
  await site.uploadHistory("people", "tug-of-war", { to: 2 });
  await admin.goto("/projects/people/settings?tab=people");
  await admin.getByRole("button", { name: "Invite" }).click();
  await admin.getByRole("dialog").getByLabel("Role").selectOption("viewer");
  await dialogButton(admin, "Make the link").click();
  const link = await admin.getByRole("figure", { name: "The invitation link" }).locator("pre").innerText();
  await expectUsable(admin);

  const page = await visitor();
  await createAccount(page, link, "Newcomer");
  await goTo(page, "Review");
  await expect(page.getByText("You are a viewer here")).toBeVisible();
  await expect(page.getByRole("button", { name: /^(Acknowledge|Upload runs|Comment)/ })).toHaveCount(0);
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "This link does not work" })).toBeVisible();
  await page.goto("/projects/default");
  await expect(page.getByRole("alert")).toContainText("Not found");

  await admin.reload();
  await admin.getByRole("row", { name: "Newcomer" }).getByRole("button", { name: "Change role" }).click();
  await admin.getByRole("dialog").getByRole("combobox").selectOption("reviewer");
  await dialogButton(admin, "Change role").click();
  await expect(message(admin)).toContainText("Newcomer now has the reviewer role");
  await page.goto("/projects/people/review");
  await expect(page.getByRole("button", { name: "Acknowledge and close" })).toBeEnabled();

  const account = page.getByRole("button", { name: "Account: Newcomer" });
  await account.click();
  await page.getByRole("button", { name: "Dark" }).click();
  await account.click();
  await page.getByRole("button", { name: "Change password" }).click();
  await page.getByLabel("Current password").fill(password);
  await page.getByLabel("New password").fill(`${password}, changed`);
  await dialogButton(page, "Change password").click();
  await expect(message(page)).toContainText("Your password is changed");
  await account.click();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page).toHaveURL("/sign-in");
  await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", "dark");

  await page.goto("/projects/people/runs?has_drift=true");
  await page.getByLabel("E-mail").fill("newcomer@example.org");
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText(/password/i);
  await page.getByLabel("Password").fill(`${password}, changed`);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/projects/people/runs?has_drift=true");

  await admin.getByRole("button", { name: "Account: Admin" }).click();
  await admin.getByRole("link", { name: "Users and audit log" }).click();
  await admin.getByRole("row", { name: "Newcomer" }).getByRole("button", { name: "Disable" }).click();
  await dialogButton(admin, "Disable").click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await expectUsable(admin);
});

test("a token is shown once, works until it is revoked, and leaves a trace in the audit log", async ({
  site,
  admin: page,
}) => {
  await site.call("POST", "/projects", { name: "tokens" });
  await page.goto("/projects/tokens/settings?tab=tokens");
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByLabel("Name").fill("Wall display");
  await page.getByLabel("Scope").selectOption("read");
  await dialogButton(page, "Make the token").click();
  const token = await page.getByRole("figure", { name: "The new token" }).locator("pre").innerText();
  const read = async () =>
    (await fetch(`${site.url}/api/v1/projects/tokens/runs`, { headers: { authorization: `Bearer ${token}` } })).status;
  expect(await read()).toBe(200);

  await page.reload();
  await expect(page.getByRole("row", { name: "Wall display" })).toContainText("just now");
  await expect(page.getByText(token)).toHaveCount(0);
  await page.getByRole("button", { name: "Revoke" }).click();
  await dialogButton(page, "Revoke").click();
  await expect(page.getByText("No tokens")).toBeVisible();
  expect(await read()).toBe(401);

  await page.getByRole("link", { name: "Audit log" }).click();
  await expect(page.getByRole("row", { name: "Wall display" })).toHaveCount(2);
  await expectUsable(page);
});

test("an admin is warned before stepping down, and their tokens can go with them", async ({ site, admin, visitor }) => {
  await site.uploadHistory("leaving", "tug-of-war", { to: 1 });
  const page = await visitor();
  await createAccount(page, await site.invite("leaving", "admin"), "Leaver");
  await page.goto("/projects/leaving/settings?tab=tokens");
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByLabel("Name").fill("Laptop");
  await dialogButton(page, "Make the token").click();
  await expect(page.getByRole("row", { name: "Laptop" })).toContainText("Made by Leaver");

  await page.goto("/projects/leaving/settings?tab=people");
  await page.getByRole("button", { name: "Change role" }).click();
  await page.getByRole("combobox").press("ArrowUp");
  await expect(page.getByRole("dialog")).toContainText("This is your own role");
  await dialogButton(page, "Cancel").click();
  await expect(page.getByRole("row", { name: "Leaver" }).getByRole("cell").nth(1)).toHaveText("Admin");
  await page.close();

  await admin.goto("/projects/leaving/settings?tab=people");
  await admin.getByRole("button", { name: "Remove" }).click();
  await expect(admin.getByRole("list", { name: "Their tokens" })).toContainText("Laptop");
  await admin.getByLabel("Revoke these tokens too").check();
  await dialogButton(admin, "Remove").click();
  await expect(admin.getByRole("row", { name: "Leaver" })).toHaveCount(0);
  expect((await site.call("GET", "/projects/leaving/tokens")).items).toEqual([]);
});
