import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root, build as wholeBuild } from "./ready.mjs";

export const dist = join(root, "dist");

/** @satisfies {import("esbuild").BuildOptions} */
const forNode = {
  absWorkingDir: root,
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  loader: { ".md": "text", ".py": "text" },
  logLevel: "warning",
};

/**
 * Inlines the workspace packages and leaves every third-party dependency external.
 * @param {Record<string, string>} entryPoints
 * @param {string} outdir
 */
export async function bundle(entryPoints, outdir) {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  await build({
    ...forNode,
    entryPoints,
    outdir,
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    external: Object.keys({ ...dependencies, ...devDependencies }),
  });
}

/** The command without the server, with its dependencies inside. It ends in their licences. */
async function bundleSingleFile() {
  const outfile = join(dist, "driftsift.mjs");
  const { metafile } = await build({
    ...forNode,
    entryPoints: ["apps/cli/src/single-file.ts"],
    outfile,
    metafile: true,
    // Dependencies in CommonJS require Node's own modules.
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
  );
  const licences = [".", ...new Set(packages)].flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((name) => /^licen[cs]e/i.test(name))
      .map(
        (name) =>
          `${folder.replace(/^.*node_modules\//, "").replace(/^\.$/, "driftsift")}\n\n${readFileSync(join(root, folder, name), "utf8")}`,
      ),
  );
  appendFileSync(outfile, `\n${licences.join("\n").replace(/^/gm, "// ")}\n`);
}

/** Or undoing an edit would make dist/ pass for current while it holds the edit. */
function forgetOutdatedBuild() {
  if (!wholeBuild.isDone()) wholeBuild.markUndone();
}

export async function buildNode() {
  forgetOutdatedBuild();
  await bundle({ cli: "apps/cli/src/main.ts", worker: "apps/server/src/jobs/worker.ts" }, dist);
  await bundleSingleFile();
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
