// Builds the product into dist/. `node scripts/build.mjs node` or `web` builds one half.
// Only standard error is written to: `npm pack --json` runs this too.
import { rmSync } from "node:fs";
import { buildNode, buildWeb, dist } from "./bundles.mjs";
import { build } from "./ready.mjs";

const [half] = process.argv.slice(2);
if (!half) rmSync(dist, { recursive: true, force: true });
if (half !== "node") await buildWeb();
if (half !== "web") await buildNode();
if (!half) build.markDone();
