import { readFileSync, writeFileSync } from "node:fs";
import { engineVersion } from "../index.ts";
import { modulesTable, rulesTable, withTable } from "./doc-tables.ts";
import { foldersIn, replay } from "./histories.ts";
import { snapshotFile, snapshotOf, storedSnapshot } from "./snapshot.ts";

for (const history of foldersIn("fixtures/histories")) {
  const lines = snapshotOf(replay(history));
  const stored = storedSnapshot(history);
  if (stored && stored.engineVersion >= engineVersion && stored.lines.join("\n") !== lines.join("\n")) {
    console.error(`${history} is judged differently now. If that is meant, raise engineVersion and run this again.`);
    process.exitCode = 1;
  } else writeFileSync(snapshotFile(history), `${[`engineVersion ${engineVersion}`, ...lines].join("\n")}\n`);
}

writeFileSync("docs/verdicts.md", withTable(readFileSync("docs/verdicts.md", "utf8"), "rules", rulesTable()));
writeFileSync("docs/modules.md", withTable(readFileSync("docs/modules.md", "utf8"), "modules", modulesTable()));
