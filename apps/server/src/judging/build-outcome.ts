import type { Result } from "@driftsift/ansible";
import type { Evidence } from "@driftsift/contract";
import type { Observed } from "../review/sightings.ts";
import { clipped } from "../wording.ts";
import type { Judged } from "./judge.ts";
import { cellLetters, type Group, type Outcome, proofLetters } from "./outcome.ts";

/** Gives each distinct key the next number. */
function numbering<T>() {
  const numbers = new Map<string, number>();
  const values: T[] = [];
  const numberOf = (key: string, make: () => T) =>
    numbers.get(key) ?? numbers.set(key, values.push(make()) - 1).size - 1;
  return { values, numberOf };
}

function messageOf({ data }: Result): string {
  const failedItem = Array.isArray(data.results)
    ? data.results.find((item) => item && typeof item === "object" && "failed" in item && item.failed)
    : null;
  const source = failedItem && typeof failedItem === "object" && !Array.isArray(failedItem) ? failedItem : data;
  const parts = [source.msg, source.stderr, source.censored, source.reason].filter(Boolean);
  const text = parts.map((part) => (typeof part === "string" ? part : JSON.stringify(part))).join("\n");
  return clipped(text || "Ansible gave no message.", 1000);
}

export function evidenceLine({ observation, change, kind }: Observed): Evidence {
  const cause = kind === "noise" ? (change?.cause ?? null) : null;
  return {
    reason: observation.reason,
    cause,
    window: change?.window ?? null,
    returns: change?.returns ?? 0,
    units: observation.units,
  };
}

export function buildOutcome(
  { judgement, results, observed, newLines }: Judged,
  taskIds: ReadonlyMap<string, number>,
): Outcome {
  const taskNumbers = new Map(judgement.tasks.map((task, number) => [task.key, number]));
  const taskOf = new Array<number>(results.length).fill(0);
  for (const [number, task] of judgement.tasks.entries())
    for (const position of task.positions) taskOf[position] = number;

  const hosts = numbering<string>();
  const entries = numbering<Outcome["entries"][number]>();
  const kinds = new Map(observed.map(({ observation, kind }) => [observation.position, kind]));
  const entryOf: number[] = [];
  const cells = results.map(({ position, task, result }) => {
    const number = taskOf[position] ?? 0;
    const continues = results[position - 1]?.task === task && taskOf[position - 1] === number;
    entryOf.push(
      continues
        ? (entryOf.at(-1) ?? 0)
        : entries.numberOf(`${number} ${task.path} ${task.name}`, () => [number, task.name, task.path]),
    );
    return cellLetters.letter(kinds.get(position) ?? (result.status === "changed" ? "undecided" : result.status));
  });

  const advice = new Map(judgement.noise.map((report) => [report.taskKey, report.advice]));
  const groups = numbering<Group>();
  const reasons = numbering<string>();
  const groupOf = ({ observation: { taskKey, fingerprint }, change, kind, correction }: Observed) =>
    groups.numberOf(`${taskKey} ${kind} ${change?.cause} ${fingerprint}`, () => ({
      task: taskNumbers.get(taskKey) ?? 0,
      trigger: taskNumbers.get(change?.trigger ?? "") ?? null,
      kind,
      engineVerdict: change?.verdict ?? null,
      cause: kind === "noise" ? (change?.cause ?? null) : null,
      fingerprint,
      predicted: change?.predicted ?? false,
      oddOneOut: change?.oddOneOut ?? false,
      advice: change?.verdict === "noise" ? (advice.get(taskKey) ?? null) : null,
      correction: correction && {
        verdict: correction.verdict,
        by: correction.actor,
        at: correction.at,
        reason: correction.reason,
      },
    }));

  return {
    tasks: judgement.tasks.map(({ key, name, source, module, role, durationMs }) => {
      return { id: String(taskIds.get(key)), name, source, module, role, durationMs: Math.round(durationMs) };
    }),
    hosts: hosts.values,
    entries: entries.values,
    entryOf,
    hostOf: results.map(({ result }) => hosts.numberOf(result.host, () => result.host)),
    cells: cells.join(""),
    proofs: judgement.proofs?.map((proof) => (proof ? proofLetters.letter(proof) : "-")).join("") ?? null,
    messages: results
      .filter(({ result }) => result.status === "failed" || result.status === "unreachable")
      .map(({ position, result }) => [position, messageOf(result)]),
    notes: judgement.notes,
    groups: groups.values,
    reasons: reasons.values,
    observed: observed.map((each, line) => {
      const { position, reason } = each.observation;
      return [position, groupOf(each), reasons.numberOf(reason, () => reason), newLines.has(line) ? 1 : 0];
    }),
  };
}
