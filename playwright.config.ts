import { readdirSync } from "node:fs";
import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.mjs";

const specs = readdirSync(new URL("e2e", import.meta.url)).filter((file) => file.endsWith(".spec.ts"));
const alsoOnPostgres = ["review.spec.ts", "decisions.spec.ts"];

export default defineConfig<object, { database: string }>({
  testDir: "e2e",
  workers: 2,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  // Playwright shares no worker between projects. So each file has a server of its own, and meets no other file's data.
  projects: [
    ...specs.map((testMatch) => ({ name: "sqlite", testMatch })),
    ...alsoOnPostgres.map((testMatch) => ({ name: "postgres", testMatch, use: { database: "postgres" } })),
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
