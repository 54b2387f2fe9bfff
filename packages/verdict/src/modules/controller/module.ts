import { builtin, type Description } from "../module.ts";

export default [
  {
    names: builtin(`debug set_fact set_stats assert fail meta pause include include_vars include_tasks include_role
      import_tasks import_role add_host group_by validate_argument_spec setup gather_facts`),
    kind: "controller",
    target: () => null,
    asked: () => null,
  },
] satisfies Description[];
