import { foldersAbove } from "../memory/ledger.ts";
import type { ReadOnly, Write } from "../memory/shapes.ts";
import { nameIn } from "../modules/target.ts";
import type { Case } from "./case.ts";
import { commitSince, isRolling, lastMatch } from "./recall.ts";

/** The file or folder on the host that it builds from, where only an edit there explains what it asks for. */
export function sourceEdited(change: Case): string | null {
  const { unit, request, past, machine, peers, context, progress } = change;
  const source = unit.module.sourceOnHost(unit);
  const clean = lastMatch(change);
  if (!source || !clean || request.kind !== "new" || unit.asked?.lines !== past?.asked) return null;
  const isNews = ({ clock, verdict }: ReadOnly<Write>) => clock > (past?.clock ?? 0) && verdict !== "noise";
  const around = [source, ...foldersAbove(source)];
  const written = Object.entries(machine.targets).some(
    ([address, { writes }]) => (around.includes(address) || address.startsWith(`${source}/`)) && writes?.some(isNews),
  );
  const { ok, changed } = peers.tally(unit);
  // A package or a command may have written there without saying so, unless it also ran where nothing came of it.
  const mayBeWritten = progress.changes.some(({ result: { task }, verdict }) => {
    const writesUnseen = task.module.kind === "packages" || task.module.kind === "commands";
    return writesUnseen && verdict !== "noise" && task.peers.count("changed") <= changed;
  });
  if (written || mayBeWritten || isRolling(change, clean)) return null;
  const line = request.news[0]?.after?.text;
  const alone =
    ok >= changed || (changed > 1 && line !== undefined && request.noise.length > 0 && peers.askingFor(line) === 1);
  return alone || (ok + changed === 1 && commitSince(clean, context) === "same") ? nameIn(source) : null;
}
