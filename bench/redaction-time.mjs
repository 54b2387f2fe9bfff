// Prints one checkout's CPU time for redaction as JSON: in milliseconds, by input. `redaction.mjs time` starts it.
import { readFileSync } from "node:fs";
import { codeOf } from "./checkout-code.mjs";
import { median } from "./figures.mjs";
import { scaledRun } from "./scaled-run.mjs";

const [checkout = "", ...given] = process.argv.slice(2);
const code = await codeOf(checkout);
const [rounds, warmUp] = [7, 2];

/** @param {Buffer[]} bodies */
function redactOnce(bodies) {
  const runs = bodies.flatMap((body) => code.readRuns(body).runs);
  globalThis.gc?.();
  const before = process.cpuUsage();
  for (const run of runs) code.createRedactor({ key: "bench" }).run(run);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const scaled = (/** @type {boolean} */ varied) => [scaledRun({ hosts: 200, tasks: 100, number: 4, varied })];
const inputs = { upload: scaled(false), varied: scaled(true), given: given.map((path) => readFileSync(path)) };
const times = Object.entries(inputs)
  .filter(([, bodies]) => bodies.length > 0)
  .map(([input, bodies]) => [input, median(Array.from({ length: rounds }, () => redactOnce(bodies)).slice(warmUp))]);
console.log(JSON.stringify(Object.fromEntries(times)));
