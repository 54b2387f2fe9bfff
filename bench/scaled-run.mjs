// Scales a recorded run up to a fleet. As in real ones, paths differ by task, contents by host, and temporary names,
// clocks and volatile contents by run. One result in seven is changed, and every tenth run finds one hand edit.
import { createHash, randomBytes, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { gatheredFacts } from "./gathered-facts.mjs";

/** @typedef {{ task: { name: string }, hosts: Record<string, { changed: boolean, action: string }> }} Recorded */
/** @typedef {{ host: string, task: number, start: number, edited: boolean }} Place */

const hour = 3_600_000;
const firstStart = Date.UTC(2026, 0, 1);
const sha1 = (/** @type {string} */ text) => createHash("sha1").update(text).digest("hex");
const motd = (/** @type {string} */ host, /** @type {number} */ time) =>
  `Welcome to ${host}\nLast configured ${new Date(time).toUTCString()}\n`;

const recording = readFileSync(new URL("../fixtures/histories/web-fleet/04.json.gz", import.meta.url));
/** @type {Recorded[]} */
const recorded = JSON.parse(gunzipSync(recording).toString()).plays[0].tasks;
const noisy = recorded.filter(({ task }) => /message of the day|application version/.test(task.name));
const quiet = recorded.filter(({ hosts }) => !hosts.web1?.changed);

let entropy = "";
function randomHex(/** @type {number} */ length) {
  if (entropy.length < length) entropy = randomBytes(32_768).toString("hex");
  const drawn = entropy.slice(0, length);
  entropy = entropy.slice(length);
  return drawn;
}

/** @type {[pattern: RegExp, write: (place: Place, found: string) => string][]} */
const variations = [
  [/"after": ?"Welcome[^"]*"/, ({ host, start }) => `"after": ${JSON.stringify(motd(host, start))}`],
  [/"before": ?"Welcome[^"]*"/, ({ host, start }) => `"before": ${JSON.stringify(motd(host, start - hour))}`],
  [/\/(?:etc|var\/l)[\w/.-]*/, ({ task }, path) => `${path}.${task}`],
  [/(?<=ansible-(?:tmp|local)-)[^/"]+/, () => randomHex(24)],
  [/(?<="_original_basename": ?"\.)\w+/, () => randomHex(8)],
  [/\b[0-9a-f]{32}\b/, () => randomHex(32)],
  [
    /\d{4}-\d\d-\d\d [\d:.]+/,
    ({ start, task }) =>
      `${new Date(start + task * 1000).toISOString().slice(0, 20).replace("T", " ")}${100_000 + Number.parseInt(randomHex(4), 16)}`,
  ],
  [/web1/, ({ host }) => host],
];

/**
 * Cuts a recorded result into fixed text and the parts that vary, once, so that writing millions of them is quick.
 * @param {Recorded} model
 * @param {boolean} indented
 * @returns {(place: Place) => string}
 */
function writerOf(model, indented) {
  const result = model.hosts.web1;
  const text = indented
    ? JSON.stringify(result, null, 4).replaceAll("\n", `\n${" ".repeat(24)}`)
    : JSON.stringify(result);
  /** @type {typeof variations} */
  const all = [
    ...variations,
    [
      /\b[0-9a-f]{40}\b/,
      ({ host, task, start }) => sha1(result?.changed ? motd(host, start) : `${task} ${task % 3 ? "" : host}`),
    ],
    [/(?<="changed": ?)false/, ({ edited }) => String(edited && /template$/.test(result?.action ?? ""))],
  ];
  /** @type {((place: Place) => string)[]} */
  const parts = [];
  let from = 0;
  for (const match of text.matchAll(new RegExp(all.map(([pattern]) => `(${pattern.source})`).join("|"), "g"))) {
    const fixed = text.slice(from, match.index);
    const write = all[match.slice(1).findIndex(Boolean)]?.[1];
    parts.push((place) => fixed + write?.(place, match[0]));
    from = match.index + match[0].length;
  }
  return (place) => parts.map((part) => part(place)).join("") + text.slice(from);
}

/**
 * @param {object} shape
 * @param {number} shape.hosts
 * @param {number} shape.tasks
 * @param {number} shape.number
 * @param {boolean} [shape.indented]
 * @param {number} [shape.firstHost]
 * @param {number} [shape.delayMs]
 * @param {boolean} [shape.varied] No two hosts give one answer, and each has gathered facts.
 * @returns {Buffer} What the json callback would print for the fleet's run of that number, an hour after the one before.
 */
export function scaledRun({ hosts, tasks, number, indented = true, firstHost = 0, delayMs = 0, varied = false }) {
  const start = firstStart + number * hour + delayMs;
  const duration = (/** @type {number} */ from, /** @type {number} */ to) => ({
    start: new Date(start + from * 1000).toISOString(),
    end: new Date(start + to * 1000).toISOString(),
  });
  const names = Array.from({ length: hosts }, (_, index) => `node${firstHost + index}.example.org`);
  const gap = indented ? `\n${" ".repeat(24)}` : "";

  const entries = Array.from({ length: tasks }, (_, task) => {
    const model = task % 7 ? quiet[task % quiet.length] : noisy[task % noisy.length];
    if (!model) throw new Error("The recording has no task to copy");
    const write = writerOf(model, indented);
    const results = names.map((host, index) => {
      const edited =
        number % 10 === 4 && firstHost + index === number % Math.max(hosts, firstHost + 1) && task <= quiet.length;
      const result = write({ host, task, start, edited });
      return `${gap}"${host}": ${varied ? `{"inode": ${Number.parseInt(sha1(host + task).slice(0, 6), 16)},${result.slice(1)}` : result}`;
    });
    const heading = {
      id: randomUUID(),
      name: `${model.task.name} ${task}`,
      path: `/builds/infra/site.yml:${4 * task + 5}`,
      duration: duration(task, task + 1),
    };
    return `{"hosts": {${results.join(",")}}, "task": ${JSON.stringify(heading)}}`;
  });
  if (varied) {
    const heading = {
      id: randomUUID(),
      name: "Gathering Facts",
      path: "/builds/infra/site.yml:2",
      duration: duration(0, 0),
    };
    const facts = Object.fromEntries(names.map((host) => [host, gatheredFacts(host, start)]));
    entries.unshift(JSON.stringify({ hosts: facts, task: heading }, null, indented ? 4 : 0));
  }
  const play = { id: randomUUID(), name: "Fleet", path: "/builds/infra/site.yml:1", duration: duration(0, tasks) };
  const stats = Object.fromEntries(names.map((host) => [host, { ok: tasks, changed: Math.ceil(tasks / 7) }]));
  return Buffer.from(
    `{"plays": [{"play": ${JSON.stringify(play)}, "tasks": [${entries.join(",\n")}]}], "stats": ${JSON.stringify(stats)}}\n`,
  );
}
