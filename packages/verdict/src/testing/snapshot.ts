import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Replayed } from "./histories.ts";

export const snapshotFile = (history: string) => `fixtures/verdicts/${basename(history)}.txt`;

/** A line for each group of changes. `#3` is the third piece of evidence in the history, in whichever run it shows. */
export function snapshotOf(runs: readonly Replayed[]): string[] {
  const numbers = new Map<string, number>();
  return runs.flatMap(({ file, answers }) => {
    const groups = new Map<string, string[]>();
    for (const { taskKey, task, host, verdict, cause, fingerprint } of answers) {
      const evidence = `${taskKey} ${fingerprint}`;
      if (!numbers.has(evidence)) numbers.set(evidence, numbers.size + 1);
      const judged = cause ? `${verdict}/${cause}` : verdict;
      const group = [file.slice(0, 2), taskKey, task, judged, `#${numbers.get(evidence)}`, fingerprint].join("\t");
      groups.set(group, [...(groups.get(group) ?? []), host]);
    }
    return [...groups].map(([group, hosts]) => `${group}\t${hosts.join(" ")}`);
  });
}

export function storedSnapshot(history: string): { engineVersion: number; lines: string[] } | null {
  if (!existsSync(snapshotFile(history))) return null;
  const [heading = "", ...lines] = readFileSync(snapshotFile(history), "utf8").trimEnd().split("\n");
  return { engineVersion: Number(heading.replace("engineVersion ", "")), lines };
}
