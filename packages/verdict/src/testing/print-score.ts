import { basename } from "node:path";
import { parseArgs } from "node:util";
import { foldersIn, replay } from "./histories.ts";
import { cellsOf, scoreOf } from "./score.ts";
import { without } from "./without.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { without: { type: "string", multiple: true } },
});
const folders = positionals.length ? positionals : foldersIn("fixtures/histories");
const replays = folders.map((folder) => ({
  name: basename(folder),
  runs: replay(folder, without(values.without ?? [])),
}));
const rows = [...replays, { name: "all", runs: replays.flatMap(({ runs }) => runs) }];
for (const { name, runs } of replays) for (const miss of scoreOf(runs).misses) console.error(`${name}/${miss}`);
console.table(Object.fromEntries(rows.map(({ name, runs }) => [name, cellsOf(scoreOf(runs))])));
