// What redaction misses, what it hides needlessly, and what it costs.
//   node bench/redaction.mjs secrets [SET...]    the made-up secrets of fixtures/secrets that it keeps
//   node bench/redaction.mjs roles CHECKOUT...   what it keeps and hides in these repositories' templates and commands
//   node bench/redaction.mjs files < PATHS       the lines that it hides in these files
//   node bench/redaction.mjs time [RUN...]       CPU time on the bench's runs, and on these
// With AGAINST=another checkout, each is also measured on that one's code.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { root } from "../scripts/ready.mjs";
import { codeOf } from "./checkout-code.mjs";
import { median } from "./figures.mjs";
import { commandsIn, templatesIn } from "./public-roles.mjs";

const checkouts = [...(process.env.AGAINST ? [process.env.AGAINST] : []), root];
const versions = await Promise.all(checkouts.map(async (name) => ({ name, code: await codeOf(name) })));
const key = "bench";
const share = (/** @type {number} */ part, /** @type {number} */ all) =>
  `${part} of ${all} (${((100 * part) / all).toFixed(2)}%)`;
/** @type {(dest: string, after: string) => import("../packages/ansible/src/index.ts").JsonObject} */
const written = (dest, after) => ({ dest, diff: { before: "", after } });

/** By kind: a secret that depends on its place alone. */
const secretKinds = {
  generated: (/** @type {Buffer} */ random) => `${random.toString("base64").replace(/\W/g, "").slice(0, 13)}7Qx`,
  "small letters": (/** @type {Buffer} */ random) =>
    String.fromCharCode(...random.subarray(0, 10).map((byte) => 97 + (byte % 26))),
  "word and digits": (/** @type {Buffer} */ random) =>
    `${["sunshine", "Winter", "falcon", "Orange"][random.readUInt8() % 4]}${10 + (random.readUInt16BE(1) % 2020)}`,
};

/**
 * @param {string} title
 * @param {object[]} results Each has `§` where the secret goes.
 */
function reportKept(title, results) {
  const places = results.map((result) => JSON.stringify(result));
  for (const [kind, secretFrom] of Object.entries(secretKinds)) {
    for (const { name, code } of versions) {
      const kept = places.filter((place) => {
        const secret = secretFrom(createHash("sha256").update(place).digest());
        const redacted = code.createRedactor({ key }).value(JSON.parse(place.replaceAll("§", secret)));
        return JSON.stringify(redacted).includes(secret);
      });
      console.log(`${title}, ${kind}: ${name} keeps ${share(kept.length, places.length)}`);
      if (name === root) for (const place of kept) console.log(`  ${place}`);
    }
  }
}

/** @param {{ dest: string, text: string }[]} texts A line with `§` or a variable in it is not counted. */
function reportHidden(texts) {
  for (const { name, code } of versions) {
    let [lines, hidden] = [0, 0];
    for (const { dest, text } of texts) {
      const { diff } = code.objectOf(code.createRedactor({ key }).value(written(dest, text)));
      const after = String(code.objectOf(diff).after).split("\n");
      for (const [at, line] of text.split("\n").entries()) {
        if (!line.trim() || /§|\{\{/.test(line)) continue;
        lines += 1;
        if (line === after[at]) continue;
        hidden += 1;
        if (name === root) console.log(`  ${dest}: ${line}`);
      }
    }
    console.log(`${name} hides something in ${share(hidden, lines)} lines of ${texts.length} files`);
  }
}

/** @param {string[]} sets */
function secrets(sets) {
  const folder = join(root, "fixtures/secrets");
  for (const set of sets.length ? sets : readdirSync(folder)) {
    const { files, commands, arguments: args, results = [] } = parse(readFileSync(join(folder, set), "utf8"));
    reportKept(set, [
      ...Object.entries(files).map(([dest, text]) => written(dest, `${text}\n`)),
      ...commands.map((/** @type {string} */ cmd) => ({ cmd })),
      ...args.map((/** @type {object} */ each) => ({ invocation: { module_args: each } })),
      ...results,
    ]);
  }
}

/** @param {string[]} folders */
function roles(folders) {
  const linesAround = 4;
  const templates = folders.flatMap(templatesIn);
  const filled = (/** @type {string} */ text) => text.replaceAll("{{ other }}", "app");
  /** A line that many files repeat counts once. */
  const places = new Map();
  for (const { dest, text } of templates) {
    const lines = filled(text).split("\n");
    for (const [at, line] of lines.entries()) {
      if (!line.includes("§")) continue;
      // A secret on a line nearby is another one, or finding that would remove this one too.
      const around = lines.map((each, index) => (index === at ? each : each.replaceAll("§", "0therSecret")));
      const excerpt = around.slice(Math.max(0, at - linesAround), at + linesAround + 1);
      places.set(line.trim(), written(dest, excerpt.join("\n")));
    }
  }
  for (const cmd of folders.flatMap(commandsIn).map(filled)) if (cmd.includes("§")) places.set(cmd, { cmd });
  reportKept("roles", [...places.values()]);
  reportHidden(templates);
}

function files() {
  const paths = readFileSync(0, "utf8").trim().split("\n");
  reportHidden(
    paths.map((dest) => ({ dest, text: readFileSync(dest, "utf8") })).filter(({ text }) => !text.includes("\0")),
  );
}

/** @param {string[]} given */
function time(given) {
  // Of two versions in one process the second is up to a quarter faster, even if they are the same code.
  const timer = join(root, "bench/redaction-time.mjs");
  const timed = checkouts.map((name) => ({ name, passes: /** @type {Record<string, number>[]} */ ([]) }));
  for (let pass = 0; pass < 5; pass++)
    for (const { name, passes } of pass % 2 ? timed : timed.toReversed())
      passes.push(JSON.parse(execFileSync(process.execPath, ["--expose-gc", timer, name, ...given]).toString()));
  for (const input of Object.keys(timed[0]?.passes[0] ?? {}))
    for (const { name, passes } of timed)
      console.log(`${input}: ${name} takes ${median(passes.map((pass) => pass[input] ?? 0)).toFixed(0)} ms of CPU`);
}

const [part = "", ...rest] = process.argv.slice(2);
const measure = new Map(Object.entries({ secrets, roles, files, time })).get(part);
if (measure) measure(rest);
else console.error("The parts are: secrets, roles, files, time.");
