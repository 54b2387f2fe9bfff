import { basename } from "node:path";
import { parseArgs } from "node:util";
import { foldersIn, replay } from "./histories.ts";
import { cellsOf, scoreOf } from "./score.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { "no-contents": { type: "boolean" } } });
const folders = positionals.length ? positionals : foldersIn("fixtures/histories");
const replays = folders.map((folder) => ({
  name: basename(folder),
  runs: replay(folder, { storeFileContents: !values["no-contents"] }),
}));
const rows = [...replays, { name: "all", runs: replays.flatMap(({ runs }) => runs) }];
for (const { name, runs } of replays) for (const miss of scoreOf(runs).misses) console.error(`${name}/${miss}`);
console.table(Object.fromEntries(rows.map(({ name, runs }) => [name, cellsOf(scoreOf(runs))])));
