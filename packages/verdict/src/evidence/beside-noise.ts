import type { Difference } from "../model.ts";
import { valuesIn } from "../modules/asked.ts";
import { settingOf } from "../observe/settings.ts";
import type { Case } from "./case.ts";
import { commitSince, lastSeen } from "./recall.ts";
import { notAsLeft, unusualAmong } from "./usual.ts";

/** What differs beside the task's noise, unless another task's new work or a rollout explains it. */
export function besideTheUsual(change: Case): Difference[] {
  const { request, past, peers, unit, writes, context } = change;
  if (request.kind === "new" || writes.some(({ verdict }) => verdict === "intended")) return [];
  const all = notAsLeft(change).filter(
    ({ name, found }) => !writes.some(({ left }) => valuesIn(left, name ?? "")[0] === found),
  );
  const unusual = unusualAmong(change, all);
  const hasNoise = past?.usual
    ? Object.keys(past.usual.settings).length > 0
    : unusual.length < all.length && peers.tally(unit).ok === 0;
  if (!hasNoise) return [];
  const mayBeRollout = request.kind !== "same" && commitSince(lastSeen(change), context) !== "same";
  return mayBeRollout
    ? unusual.filter((each) => peers.showing(settingOf(each).name) < peers.tally(unit).changed)
    : unusual;
}
