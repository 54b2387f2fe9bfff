import { builtin, type Description, type Output } from "../module.ts";
import { packageManager } from "../package/module.ts";
import { textOf } from "../values.ts";

/** The module downloads a URL, and reports the temporary file: the URL's last part, with eight random characters. */
function withDebAsAsked(output: Output): Output {
  const downloaded = /\/ansible-(?:module)?tmp-[^/]*\/([^/]+)\w{8}\.deb$/.exec(textOf(output.args?.deb));
  return downloaded ? { ...output, args: { ...output.args, deb: `${downloaded[1]}.deb` } } : output;
}

export default [
  {
    ...packageManager,
    names: builtin("apt"),
    asked: (output) => packageManager.asked(withDebAsAsked(output)),
    modeShown({ status, data }) {
      // dpkg, which installs a `deb`, says much the same whether or not it simulates.
      if (status !== "changed" || !/^Reading package lists|\d+ upgraded, /m.test(textOf(data.stdout))) return null;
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
