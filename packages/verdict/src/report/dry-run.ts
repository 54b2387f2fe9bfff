import type { ReadOnly, TaskMemory } from "../memory/shapes.ts";
import type { Note, Proof } from "../model.ts";
import type { HostResult, RunTask } from "../observe/run.ts";
import type { Unit } from "../observe/unit.ts";
import type { JudgedResult } from "../rules/judged-result.ts";
import { code } from "../text/wording.ts";

function proofOf(unit: Unit, result: HostResult): Proof {
  const { status, modeShown, module, data } = unit;
  if (status === "skipped") {
    const cannotCheck = data.censored
      ? module.kind === "commands"
      : !data.skip_reason && !data.skipped_reason && Boolean(data.msg) && data.msg !== "All items skipped";
    return modeShown === "check" || cannotCheck ? "blind" : "skipped";
  }
  if (module.kind === "controller") return "stateless";
  const ran = module.kind === "commands" ? module.ran(unit) : modeShown === "apply";
  if (ran || result.hints?.checkMode === false) return "executed";
  if (status === "changed" || (unit.text && unit.text.beforeDigest !== unit.text.afterDigest)) return "predicted";
  return module.kind === "probe" ? "stateless" : "verified";
}

/** A loop proves as little as its weakest item. */
const weakestFirst: readonly Proof[] = ["executed", "predicted", "blind", "verified", "stateless", "skipped"];

/** An apply would fail in the same way, whatever the host holds. */
const faultOfPlaybook =
  /'\w+' is undefined|template error while templating|Syntax error in template|Unsupported parameters for/;

/** What each result of a check run proved, and where the dry run itself may mislead. */
export function weighDryRun(
  results: readonly HostResult[],
  known: ReadonlyMap<RunTask, ReadOnly<TaskMemory>>,
  judged: readonly JudgedResult[],
) {
  const neverApplied = new Set(
    judged.filter(({ units }) => units.some(({ neverMatched }) => neverMatched)).map(({ result }) => result),
  );
  const differing = new Set(judged.flatMap(({ result }) => (result.status === "changed" ? [] : result)));
  const notes: Note[] = [];
  const lastBlind = new Map<string, string>();
  const lastUnapplied = new Map<string, string>();
  const proofs = results.map((result): Proof | null => {
    const { position, task, units } = result;
    const note = (kind: Note["kind"], text: string) => notes.push({ position, kind, text });
    if (result.status === "failed" || result.status === "unreachable") {
      const cause = result.status === "failed" ? lastUnapplied.get(result.host) : undefined;
      if (cause !== undefined && !faultOfPlaybook.test(String(result.units[0]?.data.msg))) {
        note(
          "dry-run-failure",
          `This failure is likely the dry run's doing: ${code(cause)} was only predicted, and has never been applied to this host.`,
        );
      }
      return null;
    }
    const found = new Set(units.map((unit) => proofOf(unit, result)));
    // A silenced write and a command that had to run both show that the host differs.
    if (differing.has(result)) {
      found.delete("blind");
      found.add("predicted");
    }
    const proof = weakestFirst.find((candidate) => found.has(candidate)) ?? "skipped";
    const blind = lastBlind.get(result.host);
    if (proof === "blind") lastBlind.set(result.host, task.name);
    if (proof === "predicted" && neverApplied.has(result)) lastUnapplied.set(result.host, task.name);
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
