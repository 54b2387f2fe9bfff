import { adviceFor } from "../causes/index.ts";
import type { Case } from "../evidence/case.ts";
import { durationOf, type RunTask } from "../identity/layout.ts";
import type { NoiseMemory, StreamMemory, TaskMemory } from "../memory/shapes.ts";
import type { CauseId, NoiseCost, NoiseReport, RunContext } from "../model.ts";
import { code, counted } from "../text/wording.ts";

/** What a run showed of one task's noise. */
export interface NoiseTally {
  example?: { change: Case; cause: CauseId; reason: string };
  readonly hosts: Set<string>;
  /** The hosts on which its noise set off each handler, by the handler's name. */
  readonly handlers: Map<string, Set<string>>;
  silenced: boolean;
}

const stripLength = 12;
const quietRunsForSometimes = 5;
const runsBeforeUnobserved = 3;

/** A check cannot show these fixed: it skips commands, and never lets one task undo another. */
const needsApply: readonly CauseId[] = ["unguarded-command", "conflicting-tasks", "always-changed"];

/** What a run says of one task. */
interface Showing {
  readonly memory: TaskMemory;
  /** Undefined if the run went without it. */
  readonly task: RunTask | undefined;
  readonly tally: NoiseTally | undefined;
  readonly isCheck: boolean;
  /** Neither tags nor a limit can explain its not running. */
  readonly expected: boolean;
}

export function updateNoise(showing: Showing, context: RunContext): void {
  const { memory, task, tally, isCheck } = showing;
  const now = { run: context.id, at: context.startedAt };
  const earlier = memory.noise;
  if (task && tally?.example) {
    const { change, cause, reason } = tally.example;
    const handlers = [...tally.handlers].slice(0, 10).map(([name, hosts]) => ({ name, hosts: hosts.size }));
    // In a check, a handler that is a command is skipped.
    const costKnown = isCheck && earlier && handlers.length === 0;
    memory.noise = {
      cause,
      status: "noisy",
      since: earlier?.status === "noisy" ? earlier.since : now,
      hosts: tally.hosts.size,
      reason,
      advice: adviceFor(cause, change),
      strip: `${earlier?.cause === cause ? earlier.strip : ""}1`.slice(-stripLength),
      witnesses: [...tally.hosts].slice(0, 5),
      unobserved: 0,
      handlers: costKnown ? earlier.handlers : handlers,
      durationMs: durationOf(task),
    };
  } else if (earlier) {
    const status = statusWithoutNoise(showing, earlier, now);
    if (status !== earlier.status) earlier.since = (status === "fixed" && earlier.quietSince) || now;
    earlier.status = status;
    if (status === "fixed") memory.shuffles = undefined;
  }
}

function statusWithoutNoise(showing: Showing, noise: NoiseMemory, now: NoiseMemory["since"]): NoiseMemory["status"] {
  const { memory, task, tally, isCheck, expected } = showing;
  if (memory.removed) return "removed";
  if (tally?.silenced) return "silenced";
  // It has been made a handler, or has turned out to be one.
  if (task && (memory.handler || (memory.optional && task.loadedEarly))) return "fixed";
  const couldShow = noise.cause === "check-mode-artifact" ? isCheck : !(isCheck && needsApply.includes(noise.cause));
  if (!couldShow) return noise.status;

  const seen = task?.steps.filter(({ units }) => units.some(({ status }) => /^(ok|changed)$/.test(status))) ?? [];
  if (seen.length === 0) {
    noise.unobserved += expected ? runsBeforeUnobserved : 1;
    return noise.unobserved >= runsBeforeUnobserved && noise.status === "noisy" ? "not-observed" : noise.status;
  }
  noise.unobserved = 0;
  const witnessed = seen.length >= noise.hosts || seen.some(({ result }) => noise.witnesses.includes(result.host));
  // A change with another verdict may have the noise inside it.
  const quiet = witnessed && seen.every(({ result }) => result.status !== "changed");
  if (!quiet || noise.status === "fixed") return noise.status;
  noise.quietSince ??= now;
  noise.strip = `${noise.strip}0`.slice(-stripLength);
  const needed = frequencyOf(noise) === "sometimes" ? quietRunsForSometimes : 1;
  return noise.strip.endsWith("0".repeat(needed)) ? "fixed" : noise.status;
}

const frequencyOf = ({ cause, strip }: NoiseMemory) =>
  cause === "unstable-order" || /01/.test(strip) ? "sometimes" : "always";

function costOf(noise: NoiseMemory): NoiseCost {
  const { handlers, durationMs, hosts, cause } = noise;
  const often =
    cause === "check-mode-artifact" ? "every check" : frequencyOf(noise) === "always" ? "every run" : "on some runs";
  const restarts = cause === "forced-restart" ? hosts : 0;
  const fired = handlers.map(({ name, hosts }) => `${code(name)} on ${counted(hosts, "host")}`).join(" and ");
  const effect = fired
    ? `Fires ${fired}`
    : `${restarts ? "Restarts its service" : "Reports a change"} on ${counted(hosts, "host")}`;
  const seconds = durationMs / 1000;
  const time = durationMs >= 50 ? `, and takes ${seconds.toFixed(seconds < 10 ? 1 : 0)} s` : "";
  // A needless restart weighs as much as ten false changes, or ten seconds.
  const weight = 10 * handlers.reduce((sum, handler) => sum + handler.hosts, restarts) + hosts + seconds;
  const share = frequencyOf(noise) === "always" ? 1 : noise.strip.replaceAll("0", "").length / noise.strip.length;
  return { score: Math.round(weight * share * 10) / 10, summary: `${effect} ${often}${time}.`, handlers, durationMs };
}

export function noiseReport(stream: StreamMemory): NoiseReport[] {
  return stream.tasks
    .flatMap(({ key, noise }): NoiseReport[] => {
      if (!noise) return [];
      const { cause, status, since, hosts, reason, advice } = noise;
      return [
        {
          taskKey: key,
          cause,
          status,
          since,
          frequency: frequencyOf(noise),
          hosts,
          reason,
          advice,
          cost: costOf(noise),
        },
      ];
    })
    .sort((a, b) => Number(b.status === "noisy") - Number(a.status === "noisy") || b.cost.score - a.cost.score);
}
