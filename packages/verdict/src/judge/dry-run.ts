import type { RunTask, Step } from "../identity/layout.ts";
import type { TaskMemory } from "../memory/shapes.ts";
import type { Note, Proof } from "../model.ts";
import { code } from "../text/wording.ts";
import type { Unit } from "../units/unit.ts";

function proofOf(unit: Unit, step: Step): Proof {
  const { status, tell, module, data } = unit;
  if (status === "skipped") {
    const cannotCheck = data.censored
      ? module.family === "command"
      : !data.skip_reason && !data.skipped_reason && Boolean(data.msg) && data.msg !== "All items skipped";
    return tell === "check" || cannotCheck ? "blind" : "skipped";
  }
  if (module.family === "stateless") return "stateless";
  const ran =
    module.family === "command" ? Boolean(data.start) || (module.name === "raw" && "rc" in data) : tell === "apply";
  if (ran || step.result.hints?.checkMode === false) return "executed";
  if (status === "changed") return "predicted";
  return module.family === "probe" ? "stateless" : "verified";
}

/** A loop proves as little as its weakest item. */
const weakestFirst: readonly Proof[] = ["executed", "predicted", "blind", "verified", "stateless", "skipped"];

/** What each result of a check run proved, and where the dry run itself may mislead. */
export function weighDryRun(
  steps: readonly Step[],
  known: ReadonlyMap<RunTask, TaskMemory>,
  neverApplied: (step: Step) => boolean,
) {
  const notes: Note[] = [];
  const lastBlind = new Map<string, string>();
  const lastUnapplied = new Map<string, string>();
  const proofs = steps.map((step): Proof | null => {
    const { position, result, task, units } = step;
    const note = (kind: Note["kind"], text: string) => notes.push({ position, kind, text });
    if (result.status === "failed" || result.status === "unreachable") {
      const cause = result.status === "failed" ? lastUnapplied.get(result.host) : undefined;
      if (cause !== undefined) {
        note(
          "dry-run-failure",
          `This failure is likely the dry run's doing: ${code(cause)} was only predicted, and has never been applied to this host.`,
        );
      }
      return null;
    }
    const found = new Set(units.map((unit) => proofOf(unit, step)));
    const proof = weakestFirst.find((candidate) => found.has(candidate)) ?? "skipped";
    const blind = lastBlind.get(result.host);
    if (proof === "blind") lastBlind.set(result.host, task.name);
    if (proof === "predicted" && neverApplied(step)) lastUnapplied.set(result.host, task.name);
    if (proof === "executed" && result.status === "changed") {
      note(
        "executed-and-changed",
        "This task really ran during the check, through `check_mode: false`, and reported a change.",
      );
    }
    if (proof === "skipped" && blind !== undefined && known.get(task)?.ranInApply) {
      note(
        "maybe-blind",
        `It ran in the last apply, and its condition may depend on ${code(blind)}, which cannot run in a check.`,
      );
    }
    return proof;
  });
  return { proofs, notes };
}
