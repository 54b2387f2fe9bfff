import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root, build as wholeBuild } from "./ready.mjs";

export const dist = join(root, "dist");

/**
 * Inlines the workspace packages and leaves every third-party dependency external.
 * @param {Record<string, string>} entryPoints
 * @param {string} outdir
 */
export async function bundle(entryPoints, outdir) {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  await build({
    absWorkingDir: root,
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    chunkNames: "chunks/[name]-[hash]",
    loader: { ".md": "text", ".py": "text" },
    external: Object.keys({ ...dependencies, ...devDependencies }),
    logLevel: "warning",
  });
}

/** Or undoing an edit would make dist/ pass for current while it holds the edit. */
function forgetOutdatedBuild() {
  if (!wholeBuild.isDone()) wholeBuild.markUndone();
}

export async function buildNode() {
  forgetOutdatedBuild();
  await bundle({ cli: "apps/cli/src/main.ts", worker: "apps/server/src/jobs/worker.ts" }, dist);
}

export async function buildWeb() {
  forgetOutdatedBuild();
  const vite = await import("vite");
  await vite.build({
    root: join(root, "apps/web"),
    logLevel: "warn",
    build: { outDir: join(dist, "web"), emptyOutDir: true },
  });
}
