import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf, UsageError } from "../exit.ts";
import { warn } from "../terminal.ts";

/** Finds an unwritable file before Ansible runs. Only its owner may read a new one, since a recording holds secrets. */
export function openToSave(file: string): (recording: Buffer) => void {
  let descriptor: number;
  try {
    mkdirSync(dirname(file), { recursive: true });
    descriptor = openSync(file, "w", 0o600);
  } catch (error) {
    throw new UsageError(`The recording cannot be saved to ${file}: ${messageOf(error)}`);
  }
  return (recording) => {
    try {
      writeFileSync(descriptor, recording);
      closeSync(descriptor);
    } catch (error) {
      // The deploy is done, and its status and its upload stand.
      warn(`The recording could not be saved to ${file}: ${messageOf(error)}`);
    }
  };
}
