import { join } from "node:path";
import { runnerImport } from "vite";
import { root } from "./ready.mjs";

/**
 * Runs a TypeScript file of the checkout without a build.
 * @param {string} file
 */
export const runSource = (file) =>
  runnerImport(join(root, file), {
    configFile: false,
    logLevel: "error",
    environments: { inline: { resolve: { noExternal: [/^@driftsift\//] } } },
  });
