import { isObject, type PlacedResult, type Result } from "@driftsift/ansible";
import type { Judgement, Window } from "../model.ts";
import { clip } from "../text/wording.ts";
import type { Decided } from "./decisions.ts";
import { cellLetters, type Group, type Outcome, proofLetters } from "./outcome.ts";
import { thingsIn } from "./sightings.ts";

/** Gives each distinct key the next number. */
function numbering<T>() {
  const numbers = new Map<string, number>();
  const values: T[] = [];
  const numberOf = (key: string, make: () => T) =>
    numbers.get(key) ?? numbers.set(key, values.push(make()) - 1).size - 1;
  return { values, numberOf };
}

export function messageOf({ data }: Result): string {
  const failedItem = Array.isArray(data.results)
    ? data.results.filter(isObject).find((item) => item.failed)
    : undefined;
  const source = failedItem ?? data;
  const parts = [source.msg, source.stderr, source.censored, source.reason].filter(Boolean);
  const text = parts.map((part) => (typeof part === "string" ? part : JSON.stringify(part))).join("\n");
  return clip(text || "Ansible gave no message.", 1000);
}

export function buildOutcome(
  judgement: Judgement,
  results: readonly PlacedResult[],
  decided: readonly Decided[],
  newLines: ReadonlySet<number>,
): Outcome {
  const taskNumbers = new Map(judgement.tasks.map((task, number) => [task.key, number]));
  const taskOf = new Array<number>(results.length).fill(0);
  for (const [number, task] of judgement.tasks.entries())
    for (const position of task.positions) taskOf[position] = number;

  const hosts = numbering<string>();
  const entries = numbering<Outcome["entries"][number]>();
  const kinds = new Map(decided.map(({ reported, kind }) => [reported.position, kind]));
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
  const rules = numbering<string>();
  const windows = numbering<Window>();
  const waiting = new Map<number, string>();
  const groupOf = (each: Decided) => {
    const { fingerprint, partOf, change, kind, correction } = each;
    const { taskKey, position } = each.reported;
    const subject = kind === "drift" || kind === "undecided" ? each.subject : "";
    const key = `${taskKey} ${kind} ${change?.cause} ${fingerprint} ${subject} ${results[position]?.result.status}`;
    return groups.numberOf(key, () => ({
      task: taskNumbers.get(taskKey) ?? 0,
      trigger: taskNumbers.get(change?.trigger ?? "") ?? null,
      kind,
      engineVerdict: change?.verdict ?? null,
      cause: kind === "noise" ? (change?.cause ?? null) : null,
      fingerprint,
      partOf: partOf.length ? partOf : undefined,
      subject: subject || undefined,
      things: kind === "drift" ? thingsIn(each) : undefined,
      predicted: change?.predicted ?? false,
      skipped: results[position]?.result.status === "skipped" || undefined,
      oddOneOut: change?.oddOneOut ?? false,
      advice: change?.verdict === "noise" ? (advice.get(taskKey) ?? null) : null,
      correction: correction && {
        verdict: correction.verdict,
        by: correction.actor,
        at: correction.at,
        reason: correction.reason,
      },
    }));
  };

  const groupNumbers = decided.map((each) => {
    const [number, since] = [groupOf(each), each.change?.waitingSince?.at];
    if (since && since <= (waiting.get(number) ?? since)) waiting.set(number, since);
    return number;
  });

  return {
    tasks: judgement.tasks.map(({ key, name, source, module, role, handler, durationMs }) => {
      return { id: key, name, source, module, role, handler: handler || undefined, durationMs: Math.round(durationMs) };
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
    groups: groups.values.map((group, at) => (waiting.has(at) ? { ...group, waitingSince: waiting.get(at) } : group)),
    reasons: reasons.values,
    rules: rules.values,
    windows: windows.values,
    absent: judgement.absentTasks,
    observed: decided.map((each, line) => {
      const { position, reason, grounds } = each.reported;
      const window = each.change?.window;
      const entry = [
        position,
        groupNumbers[line] ?? 0,
        reasons.numberOf(reason, () => reason),
        newLines.has(line) ? 1 : 0,
        rules.numberOf(grounds.rule, () => grounds.rule),
      ] as const;
      return window ? [...entry, windows.numberOf(`${window.fromRun} ${window.to}`, () => window)] : entry;
    }),
  };
}
