import {
  chmodSync,
  chownSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { ENDING_SIGNALS, messageOf } from "../exit.ts";
import { warn } from "../terminal.ts";
import type { Checkout } from "./checkout.ts";
import { CannotEdit } from "./edit.ts";
import { foldersAbove, refuseInstalled } from "./origin.ts";
import type { FileChange } from "./patch.ts";

const onDisk = (checkout: Checkout, file: string) =>
  checkout.has(file) ? readFileSync(checkout.path(file), "utf8") : null;

/** By renaming, so that not even a full disk or a kill leaves half a file. */
function replace(path: string, text: string | null): void {
  if (text === null) {
    rmSync(path, { force: true });
    return;
  }
  const old = statSync(path, { throwIfNoEntry: false });
  const draft = `${path}.driftsift-${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, text, { flag: "wx", mode: old?.mode });
    if (old && process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
    if (old) chmodSync(draft, old.mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Returns the way back. It awaits nothing, so no signal's handler can run between two files. */
function writeAll(checkout: Checkout, changes: readonly FileChange[]): () => void {
  for (const { file, before } of changes) {
    refuseInstalled(checkout, file);
    if (onDisk(checkout, file) !== before)
      throw new CannotEdit(`${file} was edited meanwhile, so nothing was written.`);
  }
  const newFolders = new Set(changes.flatMap(({ file }) => foldersAbove(file)).filter((each) => !checkout.has(each)));
  const written: FileChange[] = [];
  const undo = () => {
    for (const { file, before, after } of written) {
      if (onDisk(checkout, file) === after) replace(checkout.path(file), before);
      else warn(`${file} was edited while the patch was on trial, so it was left with the patch in it.`);
    }
    for (const folder of [...newFolders].sort().reverse()) {
      if (checkout.has(folder) && checkout.filesUnder(folder).length === 0) rmdirSync(checkout.path(folder));
    }
  };
  for (const change of changes) {
    try {
      replace(checkout.path(change.file), change.after);
      written.push(change);
    } catch (error) {
      undo();
      throw new CannotEdit(`${change.file} cannot be written, so nothing was: ${messageOf(error)}.`);
    }
  }
  return undo;
}

/** A signal without a handler would end the process at once. */
async function withSignalsHeld<T>(action: () => Promise<T>): Promise<T> {
  const hold = () => {};
  for (const signal of ENDING_SIGNALS) process.on(signal, hold);
  try {
    return await action();
  } finally {
    for (const signal of ENDING_SIGNALS) process.off(signal, hold);
  }
}

/** Writes every file or none. Installed code is refused, and so is a file that has changed since it was read. */
export const writeChanges = (checkout: Checkout, changes: readonly FileChange[]): Promise<void> =>
  withSignalsHeld(async () => void writeAll(checkout, changes));

/** Has the changes in place while `trial` runs, and takes them back however it ends. Signals are for `trial` to heed. */
export const withChanges = <T>(
  checkout: Checkout,
  changes: readonly FileChange[],
  trial: () => Promise<T>,
): Promise<T> =>
  withSignalsHeld(async () => {
    const undo = writeAll(checkout, changes);
    try {
      return await trial();
    } finally {
      undo();
    }
  });
