// Some tasks show the same differences in every run, with nobody's help. An edit is then what stands beside those.
import type { Usual } from "../memory/shapes.ts";
import type { Difference } from "../model.ts";
import { valuesIn } from "../modules/asked.ts";
import { brief } from "../modules/fields.ts";
import { type Setting, settingDifferences, settingOf } from "../observe/settings.ts";
import type { Recalled } from "./recall.ts";

/** Without what it finds just as it left it: that is the task's own step onward. */
export function notAsLeft({ unit, past }: Recalled): Difference[] {
  return settingDifferences(unit).filter(({ name, found }) => !name || valuesIn(past?.left, name)[0] !== brief(found));
}

function isUsual(
  { name, value }: Setting,
  usual: Readonly<Record<string, string>>,
  { peers, unit }: Recalled,
): boolean {
  const remembered = usual[name];
  if (remembered === undefined) return false;
  const last = remembered.replace("!", "");
  if (last === value) return true;
  // Another value is an edit only where the old one was a constant. Ids and times move on every host.
  const { ok, changed } = peers.tally(unit);
  const wasConstant = ok + changed > 1 ? peers.showing(name, last) > 0 : remembered.endsWith("!");
  return !wasConstant;
}

/** Those that the host did not show before; or, while it has shown none, those that most hosts do not show now. */
export function unusualAmong(recalled: Recalled, differences: readonly Difference[]): Difference[] {
  const { past, peers, unit } = recalled;
  const usual = past?.usual?.settings;
  if (usual) return differences.filter((each) => !isUsual(settingOf(each), usual, recalled));
  const { changed } = peers.tally(unit);
  const fromDiff = ({ aspect }: Difference) => aspect === "field" || aspect === "line";
  return changed > 1
    ? differences.filter((each) => fromDiff(each) && peers.showing(settingOf(each).name) * 2 <= changed)
    : [];
}

/** What is usual from now on, given that this change was nobody's edit. `also` is what the module reported beside its diff. */
export function usualAfter(recalled: Recalled, also: readonly Difference[]): Usual {
  const earlier = recalled.past?.usual?.settings;
  const settings: Record<string, string> = {};
  for (const { name, value } of [...notAsLeft(recalled), ...also].map(settingOf))
    settings[name] = earlier?.[name]?.startsWith(value) ? `${value}!` : value;
  return { settings, inCheck: recalled.predicted ? 1 : undefined };
}
