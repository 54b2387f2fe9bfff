import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.mjs";

export default defineConfig<object, { database: string }>({
  testDir: "e2e",
  workers: 2,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  projects: [
    { name: "sqlite" },
    { name: "postgres", testMatch: /(review|decisions)\.spec/, use: { database: "postgres" } },
  ],
  use: {
    launchOptions,
    viewport: { width: 1360, height: 900 },
    locale: "en-GB",
    timezoneId: "Asia/Tokyo",
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
  },
});
