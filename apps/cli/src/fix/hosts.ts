// Runs the user's command, with or without a patch in place.
import type { Run } from "@driftsift/ansible";
import { faultOf, NOT_A_DRY_RUN, recordedRuns } from "../ansible/recorded-runs.ts";
import type { Checkout } from "../checkout/checkout.ts";
import type { Edit } from "../checkout/edit.ts";
import { changesOf } from "../checkout/patch.ts";
import { withChanges } from "../checkout/write.ts";
import { UsageError } from "../exit.ts";
import { LocalJudge } from "../report/local-judge.ts";
import type { Gate, RunReport } from "../report/model.ts";
import { warn } from "../terminal.ts";
import { atLinesBefore } from "./moved-lines.ts";

/** One run of the command, which may name several playbooks. */
export interface Outcome {
  readonly judged: readonly { readonly run: Run; readonly report: RunReport }[];
  readonly fault: Gate | undefined;
}

export class Interrupted extends Error {
  constructor(readonly status: number) {
    super("Interrupted. The checkout is as it was.");
  }
}

/** Applies twice with these edits in place. It stops after the first if that fails, or is `enough`. */
export type ApplyTwice = (
  edits: readonly Edit[],
  enough: (first: Outcome) => boolean,
) => Promise<{ first: Outcome; last: Outcome }>;

export function applierOf(checkout: Checkout, command: readonly string[]): ApplyTwice {
  if (command.some((word) => word === "--check" || word === "-C")) throw new UsageError(NOT_A_DRY_RUN);
  const unseenDiffs = !command.some((word) => word === "--diff" || word === "-D");
  const judge = new LocalJudge();
  let count = 0;

  async function apply(edits: readonly Edit[], repeat: boolean): Promise<Outcome> {
    warn(`Run ${++count}, ${edits.length > 0 ? "with the patch" : "of the playbook as it is"}.`);
    // Standard output is for the patch, whatever the format.
    const { runs, ...ending } = await recordedRuns({ command, format: "json", unseenDiffs });
    if (ending.interrupted) throw new Interrupted(ending.status);
    if (runs.some((run) => run.hints.mode === "check")) throw new UsageError(NOT_A_DRY_RUN);
    const judged = runs
      .map((each) => atLinesBefore(checkout, edits, each))
      .map((run) => ({ run, report: judge.judge(run, null, { repeat }) }));
    return {
      judged,
      fault: faultOf(
        judged.map(({ report }) => report),
        ending,
        `run ${count}`,
      ),
    };
  }

  return (edits, enough) =>
    withChanges(checkout, changesOf(checkout, edits), async () => {
      const first = await apply(edits, false);
      return { first, last: first.fault || enough(first) ? first : await apply(edits, true) };
    });
}
