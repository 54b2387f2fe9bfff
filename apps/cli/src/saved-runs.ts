import { ReadError, type Run, readRuns } from "@driftsift/ansible";
import { inputsOf, isBystander } from "./inputs.ts";
import { warn } from "./terminal.ts";

/** Each run once, oldest first. A file that cannot be read is named, and counted. */
export async function savedRuns(
  paths: readonly string[],
): Promise<{ saved: { run: Run; file: string }[]; unreadable: number }> {
  const copies = new Map<string, { run: Run; file: string }>();
  let unreadable = 0;
  for (const input of inputsOf(paths)) {
    try {
      const { runs, warnings } = readRuns(await input.read());
      for (const warning of warnings) warn(`${input.name}: ${warning}`);
      for (const run of runs) {
        if (!copies.get(run.identity)?.run.complete) copies.set(run.identity, { run, file: input.name });
      }
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      const skipped = isBystander(input, error.message);
      warn(`${input.name}: ${skipped ? "Skipped, since it is not Ansible's output." : error.message}`);
      if (!skipped) unreadable++;
    }
  }
  // A run without a time counts as the newest, as it does for a server.
  const order = (run: Run) => `${run.startedAt ?? "unknown"} ${run.identity}`;
  const saved = [...copies.values()].sort((one, other) => (order(one.run) < order(other.run) ? -1 : 1));
  return { saved, unreadable };
}
