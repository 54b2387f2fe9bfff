// Writes what is made from the engine: the tables in docs/, and in fixtures/verdicts how it judges each history.
// It changes no verdict there unless engineVersion has risen.
import { runSource } from "./run-source.mjs";

await runSource("packages/verdict/src/testing/write-snapshots.ts");
