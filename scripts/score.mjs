// Scores the engine's verdicts on labelled histories, and lists each wrong one.
//   node scripts/score.mjs [--without diff|invocation|commit|mode|contents|start]... [HISTORY_FOLDER...]
import { runSource } from "./run-source.mjs";

await runSource("packages/verdict/src/testing/print-score.ts");
