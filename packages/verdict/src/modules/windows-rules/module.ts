import { linesOf } from "../../text/lines.ts";
import { type Description, type Output, type Step, windows } from "../module.ts";
import { distinct, listed, named } from "../naming.ts";
import { namedTarget } from "../target.ts";
import { mostSteps } from "../unknown.ts";
import { textOf } from "../values.ts";

// Neither module returns its arguments. Each writes its own diff, with a line for each property that it corrects.
const steps = ({ diffs }: Output) =>
  linesOf(diffs.prepared ?? "")
    .filter((text) => /^[+-]/.test(text))
    .slice(0, mostSteps)
    .map((text): Step => ({ text, of: "configuration" }));

const quotedNames = ({ data }: Output) =>
  textOf(data.msg)
    .split("'")
    .filter((text, at) => at % 2 === 1 && text);

export default [
  {
    names: windows("win_firewall_rule"),
    comparesFirst: true,
    target: (output) => namedTarget("win_firewall_rule", distinct(listed(quotedNames(output)))),
    steps,
  },
  // With a `password` it registers the task again on every run, and the result does not say whether it had one.
  {
    names: windows("win_scheduled_task"),
    target: named({ by: ["name"], apart: ["path"] }),
    // Registering is its usual step, against which a corrected property stands out.
    steps: (output) => [...steps(output), { text: "register the task", of: "configuration" }],
  },
] satisfies Description[];
