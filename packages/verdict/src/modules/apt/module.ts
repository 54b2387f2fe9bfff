import { builtin, type Description } from "../module.ts";
import { packageManager } from "../package/module.ts";
import { textOf } from "../values.ts";

export default [
  {
    ...packageManager,
    names: builtin("apt"),
    modeShown({ status, data }) {
      if (status !== "changed" || !data.stdout) return null;
      // apt-get lists its steps in these words only when it simulates.
      return /^(Inst|Remv) /m.test(textOf(data.stdout)) ? "check" : "apply";
    },
    advice: {
      "cache-refresh": {
        fix: "Delete this task, and refresh a stale index in the task that installs packages, which reports changed only for those.",
        arguments: { update_cache: true, cache_valid_time: 3600 },
      },
    },
  },
] satisfies Description[];
