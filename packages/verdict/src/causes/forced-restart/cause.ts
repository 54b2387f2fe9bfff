import { Subject } from "../../evidence/about.ts";
import { type Case, changesEveryNewHost } from "../../evidence/case.ts";
import { changedApplies, neverOk } from "../../evidence/recall.ts";
import { type Cause, yaml } from "../cause.ts";
import page from "./page.md?raw";

/** Nobody stops a service before each of this many applies. */
const appliesNeeded = 3;

/** Without its arguments a restart looks like a start, but of a service that was running. */
function looksLikeRestart(change: Case): boolean {
  const { unit } = change;
  if (unit.module.kind !== "services" || unit.args || !neverOk(change)) return false;
  return unit.module.wasRunning(unit) ?? changedApplies(change) >= appliesNeeded;
}

const id = "forced-restart";

export default {
  id,
  page,
  traits: { actsWithoutLooking: true, restarts: true },
  test(change) {
    const { unit, past, known } = change;
    // The first sight of one may be that of a handler in the play.
    if (!past && known.noise?.cause !== id && !changesEveryNewHost(change)) return null;
    return unit.module.routine(unit) === "restart" || looksLikeRestart(change) ? {} : null;
  },
  foresee: (unit) => (unit.module.routine(unit) === "restart" ? {} : null),
  reason: (values) => `${Subject(values)} is restarted or reloaded on every run, whether or not anything changed.`,
  advise: () => ({
    fix: "Move the task, as it is, under `handlers`, and have each task that changes its configuration notify it by its name.",
    snippet: `# In each task that changes its configuration\n${yaml({ notify: "THIS TASK'S NAME" })}`,
  }),
} satisfies Cause;
