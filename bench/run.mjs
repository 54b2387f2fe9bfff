// `npm run bench` runs every part; `npm run bench -- upload reads` runs those named. It needs Linux and a quiet machine.
import { availableParallelism, cpus } from "node:os";
import { requirePrograms } from "../scripts/programs.mjs";
import { getReady } from "../scripts/ready.mjs";
import { fleet } from "./fleet.mjs";
import { history } from "./history.mjs";
import { postgres, reads, scaling, upload, varied } from "./intake.mjs";

const parts = new Map(Object.entries({ upload, postgres, varied, scaling, reads, history, fleet }));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : [...parts.keys()];
if (!chosen.every((name) => parts.has(name))) {
  console.error(`The parts are: ${[...parts.keys()].join(", ")}.`);
  process.exit(1);
}
requirePrograms({ curl: "apt-get install curl" });
getReady();
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const name of chosen) await parts.get(name)?.();
