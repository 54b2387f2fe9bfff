import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages}/**/*.test.{ts,tsx}"],
    maxWorkers: 2,
    // Loading the engine and the server anew for each file took a tenth of the time.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    globalSetup: "apps/server/src/testing/global-setup.ts",
  },
});
