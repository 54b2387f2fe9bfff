// Redaction changes: with a project's patterns, a release, or a plugin that names Vault's values. What is stored does not,
// until an admin says so. Nothing may look edited, or lose its mute, only because it is now hidden in another way.
import { type Run, sameBeforeRedaction } from "@driftsift/ansible";
import type { ProjectRow } from "@driftsift/store";
import type { Fact, HostFact, Judgement, KnownEvidence, RunContext } from "@driftsift/verdict";
import { workerData } from "piscina";
import type { WorkerSetup } from "../jobs/worker-context.ts";
import { redactionOf, redactorOf } from "../project-settings.ts";
import { keyFor } from "../secrets.ts";

/** Runs are judged in worker threads, and each of those serves one installation. */
const secretKey = (workerData as WorkerSetup | undefined)?.secretKey;

export const asRedactedNow = (project: ProjectRow, run: Run): Run =>
  secretKey && run.redaction !== redactionOf(project) ? redactorOf(project, secretKey).run(run) : run;

export const newSameText = (): RunContext["sameText"] =>
  secretKey ? sameBeforeRedaction(keyFor(secretKey, "redaction")) : undefined;

/** The known evidence, with each fact that this run shows too worded as the run has it. */
export function knownAsShown(
  known: KnownEvidence[],
  { changes }: Judgement,
  { sameText }: RunContext,
): KnownEvidence[] {
  if (!sameText || known.length === 0) return known;
  const shown = new Map(known.map(({ taskKey }) => [taskKey, new Map<string, Fact>()]));
  for (const { taskKey, facts } of changes) for (const fact of facts) shown.get(taskKey)?.set(textOf(fact), fact);

  function asShown(fact: HostFact, among: ReadonlyMap<string, Fact>): HostFact {
    const own = textOf(fact);
    if (among.has(own)) return fact;
    for (const [text, { thing, name, expected, found }] of among)
      if (sameText?.(own, text)) return { ...fact, thing, name, expected, found };
    return fact;
  }
  return known.map((each) => {
    const among = shown.get(each.taskKey);
    return among?.size ? { ...each, facts: each.facts.map((fact) => asShown(fact, among)) } : each;
  });
}

/** What was expected tells facts apart only where nothing was found. */
const textOf = ({ thing, aspect, name, expected, found }: Fact): string =>
  [found === null ? `-${expected}` : `+${found}`, thing, aspect, name].join("\n");
