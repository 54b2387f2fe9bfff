import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { isatty } from "node:tty";
import plugin from "../../../../packages/callback/driftsift.py?raw";
import logWithoutDiffs from "../../../../packages/callback/driftsift_log.py?raw";
import { ENDING_SIGNALS, messageOf, UsageError } from "../exit.ts";
import type { ReportFormat } from "../options.ts";
import { recordingEnvironment } from "./environment.ts";

export interface Recording {
  readonly command: readonly string[];
  readonly output: string;
  /** With any format but text, standard output is the report's alone, and Ansible's log goes to standard error. */
  readonly format: ReportFormat;
  /** Records diffs though the command does not ask for them, and keeps them out of the log. */
  readonly unseenDiffs?: boolean;
  readonly onStart?: (pid: number) => void;
}

export interface Ending {
  /** As a shell would give it. */
  readonly status: number;
  readonly interrupted: boolean;
}

/** Runs Ansible on our own terminal, with the plugin writing to `output`. */
export async function record({ command, output, format, unseenDiffs, onStart }: Recording): Promise<Ending> {
  const [program = "", ...args] = command;
  // Ansible loads a plugin only from a file, and the command may be a single one.
  const folder = mkdtempSync(join(tmpdir(), "driftsift-"));
  writeFileSync(join(folder, "driftsift.py"), plugin);
  if (unseenDiffs) writeFileSync(join(folder, "driftsift_log.py"), logWithoutDiffs);
  const forDiffs = unseenDiffs && { ANSIBLE_DIFF_ALWAYS: "1", ANSIBLE_STDOUT_CALLBACK: "driftsift_log" };
  const child = spawn(program, args, {
    env: { ...recordingEnvironment(program, folder, output), ...forDiffs },
    stdio: [0, format === "text" ? 1 : 2, 2],
  });

  let received: NodeJS.Signals | undefined;
  const passOn = (signal: NodeJS.Signals) => {
    received = signal;
    // Ctrl-C reaches Ansible directly, and a second one would cut its clean-up short. Who sent a signal cannot be
    // told, so it is passed on once Ansible has had time to stop by itself.
    const patience = signal !== "SIGINT" ? 0 : isatty(0) || isatty(2) ? 2000 : 250;
    setTimeout(() => child.kill(signal), patience).unref();
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, passOn);
  try {
    if (child.pid) onStart?.(child.pid);
    const [code, killedBy] = (await once(child, "exit")) as [number | null, NodeJS.Signals | null];
    const signal = killedBy ?? received;
    return { status: code || (signal ? 128 + constants.signals[signal] : 0), interrupted: signal !== undefined };
  } catch (error) {
    const cause = messageOf(error).includes("ENOENT") ? "it was not found on PATH" : messageOf(error);
    throw new UsageError(`${program} could not be started: ${cause}.`);
  } finally {
    for (const signal of ENDING_SIGNALS) process.off(signal, passOn);
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The same, with the recording kept in memory only. There are no `bytes` if the plugin wrote nothing. */
export async function recordInMemory(
  recording: Omit<Recording, "output">,
): Promise<{ ending: Ending; bytes?: Buffer }> {
  const folder = mkdtempSync(join(tmpdir(), "driftsift-"));
  const output = join(folder, "run.jsonl");
  // Held open, since a play on this machine may clean out its temporary files.
  const file = openSync(output, "w+", 0o600);
  try {
    const ending = await record({ ...recording, output });
    const bytes = readFileSync(file);
    return { ending, bytes: bytes.length > 0 ? bytes : undefined };
  } finally {
    closeSync(file);
    rmSync(folder, { recursive: true, force: true });
  }
}

export const hasPlay = (recording: Buffer) => recording.includes('"event":"play"');
