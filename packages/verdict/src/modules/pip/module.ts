import { valuesIn } from "../asked.ts";
import { builtin, type Description, type Output } from "../module.ts";
import { missingPackages, packageManager, packagesTarget } from "../package/module.ts";
import { textOf } from "../values.ts";

const request = (output: Output) => packageManager.asked(output)?.lines ?? "";
const virtualenvOf = ({ data, args }: Output) => textOf((args ?? data).virtualenv);
const fromUrlOrFolder = /:\/\/|^name: [./]/m;
const reinstalls = /^state: forcereinstall|force-reinstall|^(editable|requirements): /m;

export default [
  {
    ...packageManager,
    names: builtin("pip"),
    target: (output) => packagesTarget(`pip${virtualenvOf(output)}`, output),
    differences(output, baseline) {
      // Another virtualenv starts empty.
      const moved = valuesIn(baseline.asked, "virtualenv")[0] !== valuesIn(request(output), "virtualenv")[0];
      return moved ? [] : missingPackages(output, baseline);
    },
    actsEveryTime: (output) => fromUrlOrFolder.test(request(output)) || reinstalls.test(request(output)),
    modeShown({ status, data }) {
      if (status !== "changed") return null;
      return !data.cmd || / (list|freeze)\b/.test(textOf(data.cmd)) ? "check" : "apply";
    },
    falsePrediction: (output) => (!output.data.cmd || fromUrlOrFolder.test(request(output)) ? "did-not-look" : null),
    advice: {
      "check-mode-artifact": {
        why: "In a check, `pip` does not look at requirements files, URLs, extra arguments or `latest`",
        fix: "List the packages by name and version, which `pip` can check, in place of `requirements`, `extra_args` or `state: latest`.",
        arguments: { name: ["PACKAGE==VERSION"] },
        warning: "A check cannot see drift in this task until it is fixed.",
      },
    },
  },
] satisfies Description[];
