import { ReadError, type Run, readRuns } from "@driftsift/ansible";
import { canBeKnown } from "../baseline.ts";
import type { Finding, Gate, RunReport } from "../report/model.ts";
import { warn } from "../terminal.ts";
import { type Ending, type Recording, recordInMemory } from "./record.ts";

export const NOT_A_DRY_RUN = "A dry run changes nothing, so a second one proves nothing. Leave out --check.";

export const isChange = ({ kind }: Finding): boolean => kind !== "silenced" && kind !== "blind";

/** Runs Ansible, and keeps what it did in memory only. */
export async function recordedRuns(recording: Omit<Recording, "output">): Promise<Ending & { runs: Run[] }> {
  const { ending, bytes } = await recordInMemory(recording);
  return { ...ending, runs: bytes ? runsIn(bytes) : [] };
}

function runsIn(bytes: Buffer): Run[] {
  try {
    return readRuns(bytes).runs;
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    warn(error.message);
    return [];
  }
}

/** What ends a series of runs at once. After a run that failed, another would only touch the hosts again. */
export function faultOf(reports: readonly RunReport[], { status }: Ending, which: string): Gate | undefined {
  const broken = reports
    .flatMap((report) => report.findings)
    .filter((finding) => finding.kind !== "drift" && !canBeKnown(finding));
  const gate = (outcome: Gate["outcome"], reason: string) => ({
    outcome,
    reasons: [reason],
    offenders: new Set(broken),
  });
  if (broken.some(({ kind }) => kind === "unreachable")) return gate("failed", `a host was unreachable in ${which}`);
  if (broken.length > 0) return gate("failed", `a task failed in ${which}`);
  if (reports.length === 0) return gate("unknown", `Ansible started no play in ${which} (exit status ${status})`);
  if (reports.some(({ complete }) => !complete)) return gate("unknown", `${which} is incomplete`);
  if (reports.every(({ results }) => results === 0)) return gate("failed", "no host matched");
  return status === 0 ? undefined : gate("unknown", `${which} ended with exit status ${status}`);
}
