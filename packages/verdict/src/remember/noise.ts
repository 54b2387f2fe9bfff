// Follows each task's noise from run to run: since when it is noisy, what it costs, and whether it has been fixed.

import { causeOf } from "../causes/index.ts";
import { finishersFor } from "../identity/absences.ts";
import type { NoiseMemory, ReadOnly, StreamMemory, TaskMemory } from "../memory/shapes.ts";
import type { Grounds, RunContext } from "../model.ts";
import { moduleOf } from "../modules/index.ts";
import { installedCodeOf } from "../observe/installed-code.ts";
import { durationOf, type RunTask } from "../observe/run.ts";
import type { JudgedResult } from "../rules/judged-result.ts";
import type { Playbook } from "./playbook.ts";

const stripLength = 12;
/** A shuffle of three entries comes out the same once in six runs, and five times in a row hardly ever. */
const quietRunsForSometimes = 5;
const runsBeforeUnobserved = 3;
const mostHandlers = 10;
const mostWitnesses = 5;

/** What a run showed of one task's noise. */
interface Tally {
  example?: Grounds;
  readonly hosts: Set<string>;
  /** The hosts on which its noise set off each handler, by the handler's name. */
  readonly handlers: Map<string, Set<string>>;
  silenced: boolean;
}

function talliesOf(judged: readonly JudgedResult[]): Map<RunTask, Tally> {
  const tallies = new Map<RunTask, Tally>();
  const of = (task: RunTask) => {
    const tally: Tally = tallies.get(task) ?? { hosts: new Set(), handlers: new Map(), silenced: false };
    tallies.set(task, tally);
    return tally;
  };
  for (const { result, known, units, worst, trigger } of judged) {
    const noisy = units.find(({ grounds }) => grounds.cause);
    if (!worst) of(result.task).silenced = true;
    if (noisy) {
      of(result.task).hosts.add(result.host);
      of(result.task).example ??= noisy.grounds;
    }
    if (trigger?.verdict !== "noise") continue;
    const { handlers } = of(trigger.result.task);
    handlers.set(known.name, (handlers.get(known.name) ?? new Set<string>()).add(result.host));
  }
  return tallies;
}

/** What a run says of one task. */
interface Showing {
  readonly known: TaskMemory;
  /** Undefined if the run went without it. */
  readonly task: RunTask | undefined;
  /** The tasks that are new in this run. */
  readonly newcomers: readonly TaskMemory[];
  readonly silenced: boolean;
  readonly isCheck: boolean;
  /** Neither tags nor a limit can explain its not running. */
  readonly expected: boolean;
}

export function rememberNoise(
  stream: StreamMemory,
  { present, absences }: Playbook,
  judged: readonly JudgedResult[],
  context: RunContext,
  isCheck: boolean,
): void {
  const tallies = talliesOf(judged);
  const newcomers = stream.tasks.filter(({ first, added }) => added && first === stream.runs);
  const now = { run: context.id, at: context.startedAt };
  for (const known of stream.tasks) {
    const task = present.get(known);
    const tally = task && tallies.get(task);
    const earlier = known.noise;
    if (task && tally?.example?.cause) {
      const { cause } = tally.example;
      const handlers = [...tally.handlers].slice(0, mostHandlers).map(([name, hosts]) => ({ name, hosts: hosts.size }));
      // In a check, a handler that is a command is skipped.
      const keepsHandlers = isCheck && earlier && handlers.length === 0;
      known.noise = {
        cause,
        status: "noisy",
        since: earlier?.status === "noisy" ? earlier.since : now,
        hosts: tally.hosts.size,
        example: tally.example,
        strip: `${earlier?.cause === cause ? earlier.strip : ""}1`.slice(-stripLength),
        witnesses: [...tally.hosts].slice(0, mostWitnesses),
        unobserved: 0,
        handlers: keepsHandlers ? earlier.handlers : handlers,
        durationMs: durationOf(task),
        installed: task.entries[0] && installedCodeOf(task.entries[0]),
      };
    } else if (earlier) {
      const expected = absences.whole && finishersFor(absences, known)?.has(known.witness) === true;
      const status = statusWithoutNoise(
        { known, task, newcomers, silenced: tally?.silenced ?? false, isCheck, expected },
        earlier,
        now,
      );
      if (status !== earlier.status) earlier.since = (status === "fixed" && earlier.quietSince) || now;
      earlier.status = status;
      if (status === "fixed") known.shuffles = undefined;
    }
  }
}

/** A command has gone, and a task of its name or at its line has come with a module that compares first. */
function replacedByModule({ known, newcomers }: Showing): boolean {
  if (moduleOf(known.module).kind !== "commands") return false;
  return newcomers.some(
    ({ file, name, line, module }) =>
      file === known.file && (name === known.name || line === known.line) && moduleOf(module).comparesFirst,
  );
}

function statusWithoutNoise(showing: Showing, noise: NoiseMemory, now: NoiseMemory["since"]): NoiseMemory["status"] {
  const { known, task, silenced, isCheck, expected } = showing;
  if (task) noise.replaced = undefined;
  else if (noise.replaced || replacedByModule(showing)) {
    noise.replaced = 1;
    return "fixed";
  }
  if (known.removed) return "removed";
  if (silenced) return "silenced";
  // It has been made a handler, or has turned out to be one.
  if (task && (known.handler || (known.optional && task.loadedEarly))) return "fixed";
  const { shownBy } = causeOf(noise.cause).traits;
  if (shownBy && shownBy !== (isCheck ? "check" : "apply")) return noise.status;

  const seen =
    task?.results.filter(({ units }) => units.some(({ status }) => status === "ok" || status === "changed")) ?? [];
  if (seen.length === 0) {
    noise.unobserved += expected ? runsBeforeUnobserved : 1;
    return noise.unobserved >= runsBeforeUnobserved && noise.status === "noisy" ? "not-observed" : noise.status;
  }
  noise.unobserved = 0;
  const witnessed = seen.length >= noise.hosts || seen.some(({ host }) => noise.witnesses.includes(host));
  // A change with another verdict may have the noise inside it.
  const quiet = witnessed && seen.every(({ status }) => status !== "changed");
  if (!quiet || noise.status === "fixed") return noise.status;
  noise.quietSince ??= now;
  noise.strip = `${noise.strip}0`.slice(-stripLength);
  const needed = frequencyOf(noise) === "sometimes" ? quietRunsForSometimes : 1;
  return noise.strip.endsWith("0".repeat(needed)) ? "fixed" : noise.status;
}

export const frequencyOf = ({ cause, strip }: ReadOnly<NoiseMemory>) =>
  causeOf(cause).traits.comesAndGoes || strip.includes("01") ? "sometimes" : "always";
