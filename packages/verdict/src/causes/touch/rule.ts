import { capitalised, neverOk, subject } from "../../evidence/sighting.ts";
import { argumentsOf, type Cause, repeats, snippet } from "../cause.ts";
import page from "./page.md?raw";

export const touch: Cause = {
  id: "touch",
  page,
  explain(change) {
    const { args, data, diffs, module } = change.unit;
    if (module.family !== "path" || change.request.kind === "new") return null;
    const times = diffs.fields.filter(({ name }) => name === "atime" || name === "mtime");
    const others =
      diffs.fields.length -
      times.length -
      diffs.fields.filter(({ after, before }) => after === "touch" && before !== "absent").length;
    // `file` answers with `dest` in place of `path` only for a link, which has a `src`, and for a touch.
    const touches =
      (!args && module.name === "file" && "dest" in data && !("src" in data)) ||
      args?.state === "touch" ||
      diffs.fields.some(({ after }) => after === "touch") ||
      args?.modification_time === "now" ||
      args?.access_time === "now";
    if (!touches || others > 0 || (times.length === 0 && !(repeats(change) && neverOk(change)))) return null;
    return `${capitalised(subject(change))} is touched on every run, and only its times changed.`;
  },
  advise: (change) => ({
    fix: "Preserve both times, so that the task changes only when it has to create the file. If the file always exists, `state: file` does too.",
    snippet: snippet(change, {
      path: change.unit.target?.name ?? "PATH",
      state: "touch",
      ...argumentsOf(change, "mode", "owner", "group"),
      access_time: "preserve",
      modification_time: "preserve",
    }),
  }),
};
