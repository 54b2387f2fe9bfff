import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { isEventFile, isHidden, isSomethingElse, mayHoldRuns } from "@driftsift/contract";
import { messageOf, UsageError } from "./exit.ts";

export interface Input {
  readonly name: string;
  /** Found in a folder, where other files may lie beside the runs. */
  readonly discovered: boolean;
  /** A pipe, which cannot be read again. */
  readonly once?: boolean;
  read(): Promise<Buffer>;
}

export const STANDARD_INPUT = "standard input";

const byName = new Intl.Collator("en", { numeric: true }).compare;

export function inputsOf(paths: readonly string[]): Input[] {
  return [...new Set(paths)].flatMap((path) => {
    if (path === "-") return { name: STANDARD_INPUT, discovered: false, once: true, read: () => buffer(process.stdin) };
    const stats = orUsageError(path, () => statSync(path));
    if (!stats.isDirectory()) return { ...fileInput(path, false), once: !stats.isFile() };
    const found = orUsageError(path, () => inputsIn(path));
    if (found.length === 0)
      throw new UsageError(`${path} holds no .json, .jsonl, .ndjson, .log, .txt, .out or .gz file.`);
    return found;
  });
}

function inputsIn(folder: string): Input[] {
  const entries = readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !isHidden(name))
    .sort((one, other) => byName(one.name, other.name));
  const events = entries.filter(({ name }) => isEventFile(name)).map(({ name }) => fileInput(join(folder, name), true));
  if (events.length > 0) {
    const read = async () => Buffer.from((await Promise.all(events.map((event) => event.read()))).join("\n"));
    return [{ name: folder, discovered: true, read }];
  }
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return inputsIn(path);
    return mayHoldRuns(entry.name) ? fileInput(path, true) : [];
  });
}

const fileInput = (path: string, discovered: boolean): Input => ({
  name: path,
  discovered,
  read: async () => orUsageError(path, () => readFileSync(path)),
});

export const isBystander = (input: Input, refusal: string): boolean => input.discovered && isSomethingElse(refusal);

function orUsageError<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const missing = error instanceof Error && "code" in error && error.code === "ENOENT";
    throw new UsageError(missing ? `${path} was not found.` : `${path} cannot be read: ${messageOf(error)}`);
  }
}
