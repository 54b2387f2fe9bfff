import { join } from "node:path";
import { build } from "esbuild";

/**
 * The readers and the redaction of any checkout.
 * @param {string} checkout
 * @returns {Promise<typeof import("../packages/ansible/src/index.ts")>}
 */
export async function codeOf(checkout) {
  const entryPoints = [join(checkout, "packages/ansible/src/index.ts")];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, format: "esm", platform: "node" });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0]?.text ?? "").toString("base64")}`);
}
