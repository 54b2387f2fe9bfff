import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { startPostgres } from "../../scripts/postgres-server.mjs";
import { createAccount, type Site, startSite } from "./site.ts";

interface WorkerFixtures {
  database: "sqlite" | "postgres";
  /** One server for the journeys of a file. Each works in a project of its own. */
  site: Site;
  adminState: Awaited<ReturnType<BrowserContext["storageState"]>>;
}

interface Fixtures {
  /** Chromium logs every refused request as an error. A journey that provokes one lists its status here. */
  refusals: number[];
  /** A browser with no session. Its console errors, and any request to another host, fail the test. */
  visitor: () => Promise<Page>;
  admin: Page;
}

export const test = base.extend<Fixtures, WorkerFixtures>({
  database: ["sqlite", { scope: "worker", option: true }],
  site: [
    async ({ database }, use) => {
      const postgres = database === "postgres" ? await startPostgres() : undefined;
      const place = postgres && { DRIFTSIFT_DATABASE_URL: `${postgres.url}/postgres` };
      const site = await startSite({ DRIFTSIFT_NOTIFY_PRIVATE_TARGETS: "true", ...place });
      await use(site);
      await site.stop();
      postgres?.stop();
    },
    { scope: "worker" },
  ],
  adminState: [
    async ({ browser, site }, use) => {
      const context = await browser.newContext();
      await createAccount(await context.newPage(), site.setupLink, "Admin");
      const state = await context.storageState();
      await context.close();
      await use(state);
    },
    { scope: "worker" },
  ],
  refusals: async ({ browserName: _ }, use) => use([]),
  visitor: async ({ browser, site, refusals }, use) => {
    const problems: string[] = [];
    const contexts: BrowserContext[] = [];
    await use(async () => {
      const context = await browser.newContext({ baseURL: site.url });
      contexts.push(context);
      context.on("console", (message) => {
        if (message.type() === "error") problems.push(`${message.text()} (${message.location().url})`);
      });
      context.on("weberror", (error) => problems.push(String(error.error())));
      context.on("dialog", (dialog) => problems.push(`A script opened a dialog: ${dialog.message()}`));
      context.on("request", (request) => {
        if (new URL(request.url()).hostname !== "127.0.0.1") problems.push(`A request to ${request.url()}`);
      });
      return context.newPage();
    });
    const unexpected = problems.filter((text) => !refusals.some((status) => text.includes(`status of ${status}`)));
    for (const context of contexts) await context.close();
    expect(unexpected).toEqual([]);
  },
  admin: async ({ visitor, adminState }, use) => {
    const page = await visitor();
    await page.context().addCookies(adminState.cookies);
    await use(page);
  },
});

export { expect };
