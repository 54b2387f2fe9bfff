import { adviceFor } from "../causes/index.ts";
import type { Case } from "../evidence/case.ts";
import { durationOf, type RunTask } from "../identity/layout.ts";
import type { NoiseMemory, StreamMemory, TaskMemory } from "../memory/shapes.ts";
import type { CauseId, NoiseCost, NoiseReport, RunContext } from "../model.ts";
import { clip, counted } from "../text/wording.ts";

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

export function updateNoise(
  memory: TaskMemory,
  task: RunTask | undefined,
  tally: NoiseTally | undefined,
  context: RunContext,
  isCheck: boolean,
  whole: boolean,
): void {
  const now = { run: context.id, at: context.startedAt };
  const earlier = memory.noise;
  if (task && tally?.example) {
    const { change, cause, reason } = tally.example;
    const handlers = [...tally.handlers]
      .slice(0, 10)
      .map(([name, hosts]) => ({ name: clip(name, 120), hosts: hosts.size }));
    const lapsed = earlier?.status === "fixed" && earlier.cause !== "unstable-order" && earlier.cause !== cause;
    memory.noise = {
      cause,
      status: "noisy",
      since: earlier?.status === "noisy" ? earlier.since : now,
      hosts: tally.hosts.size,
      reason,
      advice: adviceFor(cause, change),
      strip:
        `${lapsed ? "" : (earlier?.strip ?? "")}${task.steps.some(({ result }) => result.status === "ok") && cause === "unstable-order" ? "0" : ""}1`.slice(
          -stripLength,
        ),
      witnesses: [...tally.hosts].slice(0, 5),
      unobserved: 0,
      handlers: isCheck && earlier && handlers.length === 0 ? earlier.handlers : handlers,
      durationMs: durationOf(task),
    };
    return;
  }
  if (!earlier) return;
  const become = (status: NoiseMemory["status"], since = now) => {
    if (earlier.status !== status) Object.assign(earlier, { status, since });
  };
  if (memory.removed) return become("removed");
  if (tally?.silenced) return become("silenced");
  if (earlier.cause === "check-mode-artifact" ? !isCheck : isCheck && needsApply.includes(earlier.cause)) return;

  const seen =
    task?.steps.filter(({ units }) => units.some(({ status }) => status === "ok" || status === "changed")) ?? [];
  if (seen.length === 0) {
    earlier.unobserved += whole ? runsBeforeUnobserved : 1;
    if (earlier.unobserved >= runsBeforeUnobserved && earlier.status === "noisy") become("not-observed");
    return;
  }
  earlier.unobserved = 0;
  if (memory.handler || (memory.optional && task?.loadedEarly)) return become("fixed");
  const witnessed = seen.some(({ result }) => earlier.witnesses.includes(result.host)) || seen.length >= earlier.hosts;
  // A change with another verdict may have the noise inside it.
  if (!witnessed || earlier.status === "fixed" || seen.some(({ result }) => result.status === "changed")) return;
  const needed =
    frequencyOf(earlier) === "sometimes" && !earlier.quietSince ? quietRunsForSometimes : (earlier.quietNeeded ?? 1);
  earlier.quietSince ??= now;
  earlier.quietNeeded = needed - 1;
  earlier.strip = `${earlier.strip}0`.slice(-stripLength);
  if (needed <= 1) become("fixed", earlier.quietSince);
}

const frequencyOf = ({ cause, strip }: NoiseMemory) =>
  cause === "unstable-order" || /01/.test(strip) ? "sometimes" : "always";

function costOf(noise: NoiseMemory): NoiseCost {
  const { handlers, durationMs, hosts, cause } = noise;
  const often =
    cause === "check-mode-artifact" ? "every check" : frequencyOf(noise) === "always" ? "every run" : "on some runs";
  const restarts = cause === "forced-restart" ? hosts : 0;
  const fired = handlers.map(({ name, hosts }) => `${name} on ${counted(hosts, "host")}`).join(" and ");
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
