import type { Label, Replayed } from "./histories.ts";

const measures = [
  "drift found",
  "drift buried",
  "false alarms",
  "noise removed",
  "cause right",
  "verdict right",
] as const;
export type Score = Record<(typeof measures)[number], { hits: number; of: number }> & { misses: string[] };

/** For each measure: null where it does not apply to this label, else whether it counts. */
function outcomes(
  label: Label,
  verdict: string,
  cause: string | null,
): Record<(typeof measures)[number], boolean | null> {
  const accepted = [label.verdict, ...(label.also ?? [])].includes(verdict);
  const certain = (kind: string) => label.verdict === kind && !label.also;
  return {
    "drift found": certain("drift") ? verdict === "drift" : null,
    "drift buried": label.verdict === "drift" ? !["drift", "undecided"].includes(verdict) : null,
    "false alarms": label.verdict === "drift" ? null : verdict === "drift" && !accepted,
    "noise removed": certain("noise") ? verdict === "noise" : null,
    "cause right": label.cause && !label.also && verdict === "noise" ? cause === label.cause : null,
    "verdict right": accepted,
  };
}

export function scoreOf(runs: readonly Replayed[]): Score {
  const score = {
    ...Object.fromEntries(measures.map((name) => [name, { hits: 0, of: 0 }])),
    misses: [] as string[],
  } as Score;
  for (const { file, changes, answers } of runs) {
    const unclaimed = new Set(answers);
    for (const label of changes) {
      const answer = [...unclaimed].find(({ host, path }) => host === label.host && path === label.path);
      if (answer) unclaimed.delete(answer);
      const results = outcomes(label, answer?.verdict ?? "missing", answer?.cause ?? null);
      for (const name of measures) {
        if (results[name] !== null) score[name].of++;
        if (results[name]) score[name].hits++;
      }
      if (results["verdict right"] && results["cause right"] !== false && !results["drift buried"]) continue;
      const [wanted, got] = [label.cause ?? label.verdict, answer?.cause ?? answer?.verdict];
      score.misses.push(`${file} ${label.host} "${label.task}": labelled ${wanted}, judged ${got}\t${answer?.reason}`);
    }
    for (const { host, task } of unclaimed) score.misses.push(`${file} ${host} "${task}": judged, but not labelled`);
  }
  return score;
}

export function cellsOf(score: Score): Record<string, string> {
  return Object.fromEntries(measures.map((name) => [name, `${score[name].hits}/${score[name].of}`]));
}
