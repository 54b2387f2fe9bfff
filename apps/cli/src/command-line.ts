import { exitStatus, UsageError } from "./exit.ts";

export const examples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;

export const ansibleCommand = ["<command...>", "Ansible's command line, after --"] as const;

/** Runs a command, and makes what it returns the exit status. */
export async function finish(command: () => Promise<number>): Promise<void> {
  try {
    process.exitCode = await command();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    (await import("./terminal.ts")).warn(error.message);
    process.exitCode = exitStatus.usage;
  }
}
