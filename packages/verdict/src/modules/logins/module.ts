import { lineEditor } from "../lines/module.ts";
import { type Description, general } from "../module.ts";
import { scopeOf } from "../naming.ts";
import { fileTarget, pathIn } from "../target.ts";

/** Several tasks may add arguments to one rule, or put rules beside it. */
const ofPamRule = ["type", "control", "module_path", "new_type", "new_module_path", "module_arguments"];

export default [
  {
    ...lineEditor,
    names: general("htpasswd"),
    target: ({ args }) => fileTarget(pathIn(args), scopeOf(args, ["name"])),
  },
  {
    ...lineEditor,
    names: general("pamd"),
    // Its `path` is the folder, and its `name` the file.
    target: ({ args }) => args && fileTarget(`${pathIn(args) ?? "/etc/pam.d"}/${args.name}`, scopeOf(args, ofPamRule)),
  },
] satisfies Description[];
