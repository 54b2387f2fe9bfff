// Builds the product into dist/. `node scripts/build.mjs node` or `web` builds one half.
// Only standard error is written to: `npm pack --json` runs this too.
import { execSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { build } from "./ready.mjs";

const [argument] = process.argv.slice(2);
// npm 10 runs `prepare` for every `npx driftsift`, and a build would empty dist/ under a running server.
if (argument === "--if-stale" && build.isDone()) process.exit();

// `npm install -g git+URL` passes its -g on to the install in its temporary clone, which then gets no build tools.
if (process.env.npm_config_global && !existsSync(new URL("../node_modules/esbuild", import.meta.url))) {
  const flags = "--global=false --prefix=. --install-links=false --include=dev --ignore-scripts --no-audit --no-fund";
  execSync(`npm ci ${flags}`, { cwd: new URL("..", import.meta.url), stdio: ["ignore", 2, 2] });
}
const { buildNode, buildWeb, dist } = await import("./bundles.mjs");

const half = argument === "node" || argument === "web" ? argument : null;
if (!half) rmSync(dist, { recursive: true, force: true });
if (half !== "node") await buildWeb();
if (half !== "web") await buildNode();
if (!half) build.markDone();
