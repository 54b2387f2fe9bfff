import { askedByArguments } from "../asked.ts";
import { attributesLeft, isTouch } from "../fields.ts";
import { builtin, type Description, type Output, windows } from "../module.ts";
import { fileTarget, pathIn } from "../target.ts";
import { isOn } from "../values.ts";

/** Without its arguments, `recurse` shows as a folder that changed though none of its own attributes did. */
const recurses = ({ status, data, args, diffs }: Output) =>
  args ? isOn(args.recurse) : status === "changed" && data.state === "directory" && diffs.fields.length === 0;

const touches = ({ args, diffs }: Output) =>
  args?.state === "touch" ||
  args?.modification_time === "now" ||
  args?.access_time === "now" ||
  diffs.fields.some(isTouch);

/** `file` answers with `dest` in place of `path` only for a link, which has a `src`, and for a touch. */
const answersAsTouch = ({ data, args }: Output) => !args && "dest" in data && !("src" in data);

const path = {
  names: windows("win_file"),
  kind: "path",
  comparesFirst: true,
  target: ({ data, args }) => fileTarget(pathIn(args) ?? pathIn(data)),
  asked: ({ args }) => args && askedByArguments(args),
  left: attributesLeft,
  recurses,
  actsEveryTime: recurses,
  ownsTree: (output) => recurses(output) || (output.args ?? output.data).state === "absent",
  routine: (output) => (touches(output) ? "touch" : null),
} satisfies Description;

export default [
  path,
  {
    ...path,
    names: builtin("file"),
    routine: (output) => (touches(output) || answersAsTouch(output) ? "touch" : null),
    advice: {
      touch: {
        fix: "Preserve both times, so that the task changes only when it has to create the file. If the file always exists, `state: file` does too.",
        arguments: { access_time: "preserve", modification_time: "preserve" },
      },
      "check-mode-artifact": {
        why: "`recurse` has never been ok in a check, as happens when the folder holds a symbolic link",
        fix: "A check expects to set the mode of each symbolic link, which has none. Set modes on the files that `find` returns, or leave the task out of checks.",
        keywords: { when: "not ansible_check_mode" },
        warning: "A check cannot see drift in this task until it is fixed.",
      },
      "module-mismatch": {
        fix: "Do not follow links, or set the attributes on the regular files alone, with `find` and a loop.",
        arguments: { follow: false },
      },
    },
  },
] satisfies Description[];
