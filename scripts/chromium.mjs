import { findProgram } from "./programs.mjs";

/** How Playwright starts the browser: `chromium` from PATH when there is one, and else its own. */
export const launchOptions = {
  executablePath: findProgram("chromium"),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};
