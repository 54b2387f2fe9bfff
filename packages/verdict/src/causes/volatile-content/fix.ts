import { filtersIn } from "../../text/jinja.ts";
import { fixOf, reachOf, spotsIn } from "../reach.ts";
import type { Remedy, Site } from "../site.ts";
import { salts } from "../unsalted-hash/fix.ts";
import { sorts } from "../unstable-order/fix.ts";
import { seeds } from "./seeds.ts";
import { timeInManagedText, timeStamps } from "./time-stamps.ts";

/** A task is quiet only once nothing in it moves, so this mends every kind at once, whichever gave the cause its name. */
export function steadyValues(site: Site): Remedy {
  const reach = reachOf(site);
  const found = [timeStamps(site, reach), seeds(site, reach)];
  const shuffled = spotsIn(reach).filter(({ tag }) =>
    filtersIn(tag).some(({ name, args }) => name === "shuffle" && !args?.length),
  );
  const { shown, possible } = sorts(site, reach, shuffled);
  const sure = [...found.flatMap(({ steps }) => steps), ...salts(site, reach), ...shown];
  const further = [...possible, timeInManagedText(site, reach)].filter((steps) => steps.length > 0);
  const tries = [...(sure.length > 0 ? [sure] : []), ...further.map((steps) => [...sure, ...steps])];
  const choice = [...new Set(found.flatMap(({ choices }) => choices))].join(" ") || undefined;
  const needsProof = choice && "Only a part of what moves has a fix, which may not be enough.";
  return {
    fixes: tries.map((steps) => ({ ...fixOf(steps, "The next apply writes the steady value."), needsProof })),
    choice,
  };
}
