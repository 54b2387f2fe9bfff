import type { CauseId } from "../model.ts";
import { refreshWhenStale } from "./cache-refresh/fix.ts";
import { restartOnChange } from "./forced-restart/fix.ts";
import { withHandlersInMind } from "./handlers.ts";
import { spellAsHost } from "./module-mismatch/fix.ts";
import { steadyArchive } from "./remote-archive/fix.ts";
import type { Remedy, Site } from "./site.ts";
import { preserveTimes } from "./touch/fix.ts";
import { guardCommand } from "./unguarded-command/fix.ts";
import { steadyValues } from "./volatile-content/fix.ts";

const fixes: Readonly<Record<CauseId, (site: Site) => Remedy>> = {
  "unguarded-command": guardCommand,
  touch: preserveTimes,
  "forced-restart": restartOnChange,
  "cache-refresh": refreshWhenStale,
  "unsalted-hash": steadyValues,
  "volatile-content": steadyValues,
  "unstable-order": steadyValues,
  "remote-archive": steadyArchive,
  "module-mismatch": spellAsHost,
};

/** Whether noise of this cause often has a mechanical fix. */
export const isPatchable = (cause: CauseId): boolean => Object.hasOwn(fixes, cause);

/** A value that moves can lie behind these too, though their output does not show it. */
const mayHideMovingValue = ["appending-edit", "always-changed"];

/** Without a fix or a choice, the cause's own advice is all that can be said. */
export function remedyFor(cause: CauseId, site: Site): Remedy {
  const remedy = (mayHideMovingValue.includes(cause) ? steadyValues : fixes[cause])?.(site);
  return remedy ? withHandlersInMind(site, remedy) : { fixes: [] };
}
