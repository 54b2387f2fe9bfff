import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** How Playwright starts the browser: `chromium` from PATH when there is one, and else its own. */
export const launchOptions = {
  executablePath: (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find((file) => existsSync(file)),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};
