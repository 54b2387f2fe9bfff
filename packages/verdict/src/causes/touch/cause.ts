import { Subject } from "../../evidence/about.ts";
import { repeats } from "../../evidence/case.ts";
import { neverOk } from "../../evidence/recall.ts";
import { isTime, isTouch } from "../../modules/fields.ts";
import { adviceOf, type Cause, moduleAdvice } from "../cause.ts";
import page from "./page.md?raw";

const id = "touch";

export default {
  id,
  page,
  traits: { actsWithoutLooking: true },
  test(change) {
    const { unit, request } = change;
    if (request.kind === "new" || unit.module.routine(unit) !== "touch") return null;
    const { fields } = unit.diffs;
    const onlyTimes = fields.every((field) => isTime(field) || (isTouch(field) && field.before !== "absent"));
    return onlyTimes && (fields.some(isTime) || (repeats(change) && neverOk(change))) ? {} : null;
  },
  foresee(unit) {
    const keepsTimes = unit.args?.modification_time === "preserve" && unit.args.access_time === "preserve";
    return unit.module.routine(unit) === "touch" && !keepsTimes ? {} : null;
  },
  reason: (values) => `${Subject(values)} is touched on every run, and only its times changed.`,
  advise: (values) =>
    adviceOf(moduleAdvice(values, id) ?? { fix: "Create the file only when it is missing, or touch it in a handler." }),
} satisfies Cause;
