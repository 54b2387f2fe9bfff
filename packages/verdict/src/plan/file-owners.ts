// A check lets no task undo another. But it shows what each wants of a file, and so which two cannot both have their way.
import { permission } from "../modules/fields.ts";
import { isOff } from "../modules/values.ts";
import { alwaysRuns, type HostResult, waitsForChange } from "../observe/run.ts";
import { deltaIn, type Unit } from "../observe/unit.ts";
import { linesOf } from "../text/lines.ts";

export interface Owner {
  readonly result: HostResult;
  readonly unit: Unit;
  /** `content`, `present`, `absent`, or the name of a permission. */
  readonly aspect: string;
}

const keyOf = ({ machine }: HostResult, { target }: Unit, aspect: string) =>
  `${machine} ${target?.addresses[0]} ${aspect}`;

/** With `force: false` it compares nothing. An ok result then has no checksum, and the arguments of another module. */
const holdsContent = ({ module, wanted, status, args }: Unit) =>
  module.kind === "whole-file" && wanted !== null && (status === "ok" || !isOff(args?.force));

function presenceWantedBy({ module, args }: Unit): "present" | "absent" | null {
  if (module.kind === "whole-file") return "present";
  if (module.kind !== "path" || !args?.state) return null;
  return args.state === "absent" ? "absent" : "present";
}

/** The permissions that it names, and has found as it wants them. */
function permissionsHeldBy(unit: Unit): string[] {
  if (unit.status !== "ok" || (unit.module.kind === "whole-file" && !holdsContent(unit))) return [];
  return (
    Object.entries(unit.args ?? {})
      .filter(([name, value]) => permission.test(name) && value !== null)
      // A symbolic mode, such as `o-w`, leaves the other bits to other tasks.
      .filter(([name, value]) => name !== "mode" || /^\d+$/.test(String(value)))
      .map(([name]) => name)
  );
}

/** A task that makes a file for a later one to remove is common, and harmless, behind a probe. */
function aspectsHeldBy(result: HostResult, unit: Unit): string[] {
  const isSure = alwaysRuns(result.task);
  const content = holdsContent(unit) && (unit.status === "ok" || isSure) ? ["content"] : [];
  const presence = isSure ? presenceWantedBy(unit) : null;
  return [...content, ...permissionsHeldBy(unit), ...(presence ? [presence] : [])];
}

/** The owner may be about to write what the edit wants, as when a branch adds one line in both places. */
function undoesEdit(owner: Unit, edit: Unit): boolean {
  const pairs = deltaIn(edit)?.pairs ?? [];
  if (owner.status === "ok") return pairs.length > 0;
  if (!owner.text) return false;
  const lines = new Set(linesOf(owner.text.after));
  return pairs.some(({ before, after }) => (!before || lines.has(before.text)) && !(after && lines.has(after.text)));
}

function undoesContent(owner: Unit, result: HostResult, unit: Unit): boolean {
  if (unit.module.kind === "lines") return undoesEdit(owner, unit);
  // Where neither finds a file, `dest` may be a folder that each puts its own file into.
  const isOneFile = owner.status === "ok" || Boolean(owner.text?.before);
  return isOneFile && alwaysRuns(result.task) && holdsContent(unit) && unit.wanted !== owner.wanted;
}

/** Answers which task of the check would undo a unit's change. */
export function ownersIn(results: readonly HostResult[]) {
  const owners = new Map<string, Owner>();
  for (const result of results) {
    if (waitsForChange(result.task)) continue;
    for (const unit of result.units) {
      if ((unit.status !== "ok" && unit.status !== "changed") || !unit.target) continue;
      for (const aspect of aspectsHeldBy(result, unit)) {
        const key = keyOf(result, unit, aspect);
        // One that is content with the file is the surer witness, wherever it stands in the play.
        if (!owners.has(key) || unit.status === "ok") owners.set(key, { result, unit, aspect });
      }
    }
  }
  return (result: HostResult, unit: Unit): Owner | undefined => {
    const ownerOf = (aspect: string) => owners.get(keyOf(result, unit, aspect));
    const ofContent = ownerOf("content");
    if (ofContent && undoesContent(ofContent.unit, result, unit)) return ofContent;
    const presence = alwaysRuns(result.task) ? presenceWantedBy(unit) : null;
    const opposite = presence && (presence === "absent" ? "present" : "absent");
    const changed = unit.diffs.fields.map(({ name }) => name);
    return [...(opposite ? [opposite] : []), ...changed].flatMap((aspect) => ownerOf(aspect) ?? [])[0];
  };
}
