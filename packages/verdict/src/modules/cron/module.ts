import { lineEditor, linesOwned } from "../lines/module.ts";
import { builtin, type Description, type Output } from "../module.ts";
import { fileTarget, pathInDiff } from "../target.ts";
import { stringOf, textOf } from "../values.ts";

/** Named as the module's own diff names it. */
function crontab({ args, diffs }: Output): string | null {
  if (!args) return pathInDiff(diffs);
  const name = stringOf(args.cron_file);
  if (name) return name.startsWith("/") ? name : `/etc/cron.d/${name}`;
  return args.user ? `crontab for user "${textOf(args.user)}"` : "crontab";
}

export default [
  {
    ...lineEditor,
    names: builtin("cron"),
    target: (output) => fileTarget(crontab(output), linesOwned(output)),
    advice: {
      "volatile-content": {
        fix: "If the job's time is random, seed it with the host's name, so that each host keeps its own. Otherwise take the moving value out of the job.",
        arguments: { minute: "{{ 60 | random(seed=inventory_hostname) }}" },
      },
    },
  },
] satisfies Description[];
