import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { type JsonObject, placedResults, type Run, readRuns } from "../index.ts";

export const inputsFolder = new URL("../../../../fixtures/inputs/", import.meta.url);

export const sampleText = (name: string) => gunzipSync(readFileSync(new URL(`${name}.gz`, inputsFolder))).toString();

export const read = (text: string) => readRuns(Buffer.from(text));

export function onlyRun(text: string): Run {
  const [run, ...others] = read(text).runs;
  if (!run || others.length > 0) throw new Error(`Expected one run, and read ${others.length + 1}.`);
  return run;
}

export function countsOf(run: Run) {
  const results = placedResults(run).map(({ result }) => result);
  return {
    hosts: new Set(results.map(({ host }) => host)).size,
    results: results.length,
    changed: results.filter(({ status }) => status === "changed").length,
  };
}

/** A json-callback document with one task for each result. */
export function documentWith(...results: JsonObject[]): string {
  const tasks = results.map((data, index) => ({ task: { id: `t${index}`, name: "Task" }, hosts: { web: data } }));
  const play = { id: "p", name: "Play", duration: { start: "2026-01-01T00:00:00Z" } };
  return JSON.stringify({ plays: [{ play, tasks }], stats: {} }, null, 4);
}

export const eachLine = (text: string, change: (line: string, index: number) => string) =>
  `${text.trimEnd().split("\n").map(change).join("\n")}\n`;

export const pieces = (line: string, size: number) => line.match(new RegExp(`.{1,${size}}`, "gs")) ?? [""];
