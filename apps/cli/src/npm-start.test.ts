import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { root } from "../../../scripts/ready.mjs";
import { scratchFolder } from "../../../scripts/server-process.mjs";

// The real start script would install and build under the other tests, so a stand-in reports what reaches it.
const standIn = `
process.on("SIGTERM", () => process.stdout.write("stopped", () => process.exit()));
process.stdout.write(process.argv.slice(2).join(" "));
setTimeout(() => {}, 20_000);
`;

it("passes flags and SIGTERM through `npm start`", async () => {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(root, "package.json"), join(folder, "package.json"));
  mkdirSync(join(folder, "scripts"));
  writeFileSync(join(folder, "scripts/start.mjs"), standIn);

  const npm = spawn("npm", ["start", "--silent", "--", "--demo"], { cwd: folder });
  expect(String(await once(npm.stdout, "data"))).toBe("--demo");
  npm.kill("SIGTERM");
  expect(String(await once(npm.stdout, "data"))).toBe("stopped");
});
