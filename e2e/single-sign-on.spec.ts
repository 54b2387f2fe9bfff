import type { Page } from "@playwright/test";
import { client, startIdentityProvider } from "./support/identity-provider.ts";
import { createAccount, password, startSite } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

async function signOn(page: Page, address: string, login: string) {
  await page.goto(address);
  await page.getByRole("link", { name: "Continue with single sign-on" }).click();
  await atProvider(page, login);
}

async function atProvider(page: Page, login: string) {
  await page.locator("[name=login]").fill(login);
  await page.locator("[name=password]").fill("any");
  await page.getByRole("button", { name: "Sign-in" }).click();
  await page.getByRole("button", { name: "Continue" }).click();
}

test("single sign-on gives people the roles of their groups", async ({ visitor }) => {
  const groups = { operator: ["ops"], platform: ["platform"] };
  const provider = await startIdentityProvider(groups);
  const site = await startSite({
    DRIFTSIFT_OIDC_ISSUER: provider.issuer,
    DRIFTSIFT_OIDC_CLIENT_ID: client.id,
    DRIFTSIFT_OIDC_CLIENT_SECRET: client.secret,
    DRIFTSIFT_OIDC_ROLES: JSON.stringify({ ops: { infra: "reviewer", billing: "viewer" }, platform: "admin" }),
  });
  const projectsOf = async (page: Page) => {
    const { items } = await (await page.request.get(`${site.url}/api/v1/projects`)).json();
    return Object.fromEntries(items.map(({ name, role }: Record<string, string>) => [name, role]));
  };
  try {
    provider.register(`${site.url}/api/v1/sso/callback`);
    await site.uploadHistory("infra", "tug-of-war", { to: 2 });
    for (const name of ["billing", "payroll"]) await site.call("POST", "/projects", { name });

    const operator = await visitor();
    await signOn(operator, `${site.url}/projects/infra/review`, "operator");
    await expect(operator.getByRole("button", { name: "Account: operator" })).toBeVisible();
    await expect(operator.getByRole("heading", { name: "base : Pin the resolver" })).toBeVisible();
    await operator.getByRole("button", { name: "Acknowledge and close" }).click();
    await expect(operator.getByRole("list", { name: "Timeline" })).toContainText("operator");
    expect(await projectsOf(operator)).toEqual({ infra: "reviewer", billing: "viewer" });
    await operator.close();

    const platform = await visitor();
    await signOn(platform, site.url, "platform");
    await expect(platform.getByRole("button", { name: "Account: platform" })).toBeVisible();
    expect(await projectsOf(platform)).toEqual({ infra: "admin", billing: "admin", payroll: "admin" });
    await platform.close();

    const invited = await visitor();
    await createAccount(invited, await site.invite("payroll", "viewer"), "Invited");
    await invited.getByRole("button", { name: "Account: Invited" }).click();
    await invited.getByRole("button", { name: "Connect single sign-on" }).click();
    await invited.getByLabel("Current password").fill(password);
    await invited.keyboard.press("Enter");
    await atProvider(invited, "another-name");
    await expect(invited.getByRole("button", { name: "Account: Invited" })).toBeVisible();
    expect((await site.call("GET", "/users")).items).toContainEqual(
      expect.objectContaining({ name: "Invited", singleSignOn: true }),
    );
    await invited.close();

    const undecided = await visitor();
    await undecided.goto(site.url);
    await undecided.getByRole("link", { name: "Continue with single sign-on" }).click();
    await undecided.getByRole("link", { name: "Cancel" }).click();
    await expect(undecided).toHaveURL(/\/sign-in\?error=/);
    await expect(undecided.getByRole("alert")).toBeVisible();
    await undecided.close();
  } finally {
    await site.stop();
    provider.stop();
  }
});
