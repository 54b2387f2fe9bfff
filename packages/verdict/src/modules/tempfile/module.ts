import { builtin, type Description, windows } from "../module.ts";
import { stringOf } from "../values.ts";

export default [
  {
    names: [...builtin("tempfile"), ...windows("win_tempfile")],
    // Its `path` argument is only the folder to make it in.
    target: () => null,
    scratchPath: ({ data }) => stringOf(data.path),
    routine: () => "report",
    advice: {
      "always-changed": {
        why: "The task makes a new temporary path on every run",
        fix: "If the playbook removes the path again, tell Ansible that this is no change: here, and in the tasks that fill and remove it.",
        keywords: { changed_when: false },
      },
    },
  },
] satisfies Description[];
