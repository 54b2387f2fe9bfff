import { isOn } from "../../units/json.ts";
import { packagesOf } from "../../units/packages.ts";
import { type Cause, snippet } from "../cause.ts";
import page from "./page.md?raw";

const otherWork = ["upgrade", "autoremove", "autoclean", "clean", "deb"];

export const cacheRefresh: Cause = {
  id: "cache-refresh",
  page,
  explain({ unit }) {
    const { module, args, data, diffs } = unit;
    if (module.family !== "package") return null;
    const asksNothingElse =
      args && packagesOf(args).length === 0 && otherWork.every((name) => !args[name] || args[name] === "no");
    const didNothingElse = data.cache_updated === true && !diffs.prepared && !data.stdout && !data.packages;
    const refreshes = isOn(args?.update_cache) || data.cache_updated === true;
    if (!refreshes || !(asksNothingElse || didNothingElse)) return null;
    return "The task only refreshed the package index, and no package changed.";
  },
  advise: (change) =>
    /^(apt|package)$/.test(change.unit.module.name)
      ? {
          fix: "Refresh only a stale index, with `cache_valid_time`. Best of all, do it in the task that installs packages, which reports changed only for those.",
          snippet: snippet(change, { name: ["PACKAGE"], update_cache: true, cache_valid_time: 3600 }),
        }
      : {
          fix: "Refresh the index in the task that installs packages, and delete this one.",
          snippet: snippet(change, { name: ["PACKAGE"], update_cache: true }),
        },
};
