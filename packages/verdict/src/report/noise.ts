import { adviceFor, causeOf } from "../causes/index.ts";
import type { NoiseMemory, ReadOnly, StreamMemory } from "../memory/shapes.ts";
import { streamIn } from "../memory/shards.ts";
import type { Memory, NoiseCost, NoiseReport } from "../model.ts";
import { frequencyOf } from "../remember/noise.ts";
import { reasonOf } from "../rules/index.ts";
import { code, counted } from "../text/wording.ts";
import type { VerdictCorrection } from "./decisions.ts";
import { countedHosts, lasts, type Review, type Tracked } from "./tracked.ts";

export const wordsFor = (example: ReadOnly<NoiseMemory>["example"]) =>
  "rule" in example ? { reason: reasonOf(example), advice: adviceFor(example) } : example;

/** A needless restart weighs as much as this many false changes, or seconds. */
const restartWeight = 10;
const shortestTimeNamedMs = 50;

function costOf(noise: ReadOnly<NoiseMemory>): NoiseCost {
  const { handlers, durationMs, hosts, cause, strip } = noise;
  const { shownBy, restarts } = causeOf(cause).traits;
  const always = frequencyOf(noise) === "always";
  const often = shownBy === "check" ? "every check" : always ? "every run" : "on some runs";
  const fired = handlers.map(({ name, hosts }) => `${code(name)} on ${counted(hosts, "host")}`).join(" and ");
  const effect = fired
    ? `Fires ${fired}`
    : `${restarts ? "Restarts its service" : "Reports a change"} on ${counted(hosts, "host")}`;
  const seconds = durationMs / 1000;
  const time = durationMs >= shortestTimeNamedMs ? `, and takes ${seconds.toFixed(seconds < 10 ? 1 : 0)} s` : "";
  const restartCount = handlers.reduce((sum, handler) => sum + handler.hosts, restarts ? hosts : 0);
  const share = always ? 1 : strip.replaceAll("0", "").length / strip.length;
  const score = Math.round((restartWeight * restartCount + hosts + seconds) * share * 10) / 10;
  return { score, summary: `${effect} ${often}${time}.`, handlers, durationMs };
}

export function noiseReport(stream: ReadOnly<StreamMemory>): NoiseReport[] {
  return stream.tasks
    .flatMap(({ key, noise }): NoiseReport[] => {
      if (!noise) return [];
      const { cause, status, since, hosts, example, installed } = noise;
      const words = wordsFor(example);
      return [
        {
          taskKey: key,
          cause,
          status,
          since,
          frequency: frequencyOf(noise),
          hosts,
          ...words,
          cost: costOf(noise),
          installed,
        },
      ];
    })
    .sort((a, b) => Number(b.status === "noisy") - Number(a.status === "noisy") || b.cost.score - a.cost.score);
}

/** A person says that it is noise, and not why. */
const unexplained = causeOf(undefined).id;

function reportedByPerson(finding: Tracked, correction: VerdictCorrection, hosts: number): NoiseReport {
  const { actor, reason, at } = correction;
  return {
    ...{ taskKey: finding.taskKey, cause: unexplained, status: "noisy", frequency: "always", hosts },
    since: { run: finding.lastSeen.id, at },
    reason: `${actor} corrected the verdict from ${finding.kind} to noise${reason ? `: ${reason}` : "."}`,
    advice: {
      fix: "Make the task ask for what the hosts keep finding, or stop whatever changes it.",
      warning: "Other evidence from this task is still judged by the engine.",
      ...{ snippet: null, offendingLine: null, otherTask: null },
    },
    cost: { score: hosts, summary: `Reports a change on ${counted(hosts, "host")}.`, handlers: [], durationMs: 0 },
  };
}

/** The report without the noise that people called something else, and with what they called noise. */
export function withCorrections(
  reports: readonly NoiseReport[],
  { findings }: Review,
  corrections: readonly VerdictCorrection[],
): NoiseReport[] {
  const byTask = new Map(reports.map((report) => [report.taskKey, report]));
  const corrected = findings.filter(({ overruled }) => overruled?.length);
  const isNoisy = (taskKey: string) => byTask.get(taskKey)?.status === "noisy";
  for (const finding of corrected) {
    if (finding.kind === "noise" && isNoisy(finding.taskKey) && !countedHosts(finding).some(lasts))
      byTask.delete(finding.taskKey);
  }
  for (const finding of corrected) {
    const own = corrections.filter((each) => each.taskKey === finding.taskKey && each.takenBackAfter === null);
    const calledNoise = finding.hosts.filter(lasts).flatMap(([host, fingerprint, , ...partOf]) => {
      const correction = own.findLast((each) => [fingerprint, ...partOf].includes(each.fingerprint));
      return correction?.verdict === "noise" ? { host, correction } : [];
    });
    const [first] = calledNoise;
    if (!first || isNoisy(finding.taskKey)) continue;
    const hosts = new Set(calledNoise.map(({ host }) => host)).size;
    byTask.set(finding.taskKey, reportedByPerson(finding, first.correction, hosts));
  }
  return [...byTask.values()];
}

/** A stream's flaky-changed report as memory has it, most costly first. */
export const noiseReportIn = (memory: Memory, playbook: string) => noiseReport(streamIn(memory, playbook));
