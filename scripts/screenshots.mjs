// Takes the pictures in docs/images from the built product and its demo project: `node scripts/screenshots.mjs`.
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.mjs";
import { root } from "./ready.mjs";
import { startServerProcess } from "./server-process.mjs";

const server = await startServerProcess({ args: ["--demo"], env: { DRIFTSIFT_LOG_LEVEL: "warn" } });

/** @param {import("@playwright/test").Page} page */
async function takePictures(page) {
  /** @param {string} name @param {string} selector What must be on the page first. */
  async function picture(name, selector) {
    await page.locator(selector).first().waitFor();
    await page.mouse.move(0, 0);
    await page.waitForLoadState("networkidle");
    await page.screenshot({ path: join(root, "docs/images", `${name}.png`) });
  }
  /** @param {string} name */
  const goTo = (name) => page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).click();

  await page.goto(server.setupLink);
  await page.getByLabel("Name").fill("Admin");
  await page.getByLabel("E-mail").fill("admin@example.org");
  await page.getByLabel("Password").fill("only for the screenshots");
  await page.keyboard.press("Enter");
  await picture("overview", ".recharts-bar-rectangle path");

  await goTo("Review");

  // This file holds a hand edit and a time stamp, which shows best what the product is for.
  await page.getByLabel("Exact host name").fill("web1");
  await page.getByRole("link", { name: /^Unresolved \d$/ }).waitFor();
  await page.getByRole("link", { name: "Render the site" }).first().click();
  await picture("review", ".finding .diff-noise");
  await page.getByRole("link", { name: "Open the run" }).first().click();
  await picture("run", ".change-task .diff");
  await goTo("Flaky changed");
  await picture("noise", ".noise-detail");
}

try {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({
    viewport: { width: 1360, height: 860 },
    deviceScaleFactor: 1.5,
    locale: "en-GB",
    timezoneId: "UTC",
  });
  await takePictures(page).finally(() => browser.close());
} finally {
  await server.stop();
}
