import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { causeIds } from "./index.ts";
import { descriptions } from "./modules/index.ts";

const root = import.meta.dirname;
const sources = readdirSync(root, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts") && !/\.(test|cases|d)\.ts$|^testing/.test(file))
  .map((file) => ({ file, text: readFileSync(join(root, file), "utf8") }));
const foldersIn = (folder: string) =>
  readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

/** Each may import those before it. The files at the top come last, apart from the model. */
const layers = [
  "model.ts",
  "text",
  "modules",
  "observe",
  "memory",
  "identity",
  "evidence",
  "causes",
  "rules",
  "remember",
  "report",
  "plan",
  "compare",
];
const layerOf = (file: string) =>
  layers.includes(file.split("/")[0]) ? layers.indexOf(file.split("/")[0]) : layers.length;

test("imports run one way", () => {
  expect(foldersIn(".").filter((folder) => !layers.includes(folder))).toEqual(["testing"]);
  const imports = sources.flatMap(({ file, text }) =>
    [...text.matchAll(/from "(\.[^"]+)"/g)].map(([, path]) => [file, relative(root, join(root, dirname(file), path))]),
  );
  expect(imports.length).toBeGreaterThan(sources.length);
  expect(imports.filter(([from, to]) => layerOf(to) > layerOf(from))).toEqual([]);
});

test("only remember/ is handed memory that it can write to", () => {
  const writers = sources.filter(({ text }) => /\b(Writable|OpenShards)\b/.test(text)).map(({ file }) => file);
  expect(writers.filter((file) => !file.startsWith("remember/")).sort()).toEqual([
    "evidence/recall.ts",
    "judge-results.ts",
    "judge-run.ts",
  ]);
});

const moduleNames = new Set(
  descriptions.flatMap(({ names }) => names.flatMap((name) => [name, name.split(".").at(-1)])),
);

/** Whole strings, code spans in sentences, and the alternatives of patterns. */
function modulesNamedIn(text: string): string[] {
  const code = text.replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*$/gm, "");
  const words = [...code.matchAll(/(?<=")[\w.]+(?=")|(?<=`)[\w.]+(?=\\?`)|(?<=\^\(|\w\|)\w+(?=\|\w|\)\$)/g)].map(
    ([word]) => word,
  );
  const comparisons = code.match(
    /\.(shortName|action)\s*(===|!==|\.(starts|ends)With|\.includes|\.match)|\.test\([\w.]*\.(shortName|action)\)/g,
  );
  return [...words.filter((word) => moduleNames.has(word)), ...(comparisons ?? [])];
}

test("nothing outside modules/ names a module", () => {
  const slips = ['if (name === "get_url")', "/^(apt|package)$/", "`Use \\`pip\\` here`", "/x$/.test(module.shortName)"];
  for (const slip of slips) expect(modulesNamedIn(slip)).not.toEqual([]);
  const outside = sources.filter(({ file }) => !file.startsWith("modules/"));
  expect(outside.flatMap(({ file, text }) => modulesNamedIn(text).map((name) => `${file}: ${name}`))).toEqual([]);
});

test("each folder of modules/ is in the registry, and each of causes/ in the list of causes", async () => {
  const inFolders = await Promise.all(
    foldersIn("modules").map(async (folder) => (await import(`./modules/${folder}/module.ts`)).default),
  );
  expect(new Set(descriptions)).toEqual(new Set(inFolders.flat()));
  expect(causeIds.toSorted()).toEqual(foldersIn("causes"));
});
