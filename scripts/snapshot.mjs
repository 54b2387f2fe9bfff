// Writes fixtures/verdicts: how the engine judges each history. It changes no verdict unless engineVersion has risen.
import { runSource } from "./run-source.mjs";

await runSource("packages/verdict/src/testing/write-snapshots.ts");
