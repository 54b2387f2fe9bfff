// Scores the engine's verdicts on labelled histories, and lists each wrong one.
//   node scripts/score.mjs [--without diff|invocation|commit|mode|contents|start]... [HISTORY_FOLDER...]
import { runnerImport } from "vite";

await runnerImport(new URL("../packages/verdict/src/testing/print-score.ts", import.meta.url).pathname, {
  configFile: false,
  logLevel: "error",
  environments: { inline: { resolve: { noExternal: [/^@driftsift\//] } } },
});
