import { builtin, type Description, windows } from "../module.ts";

export default [
  {
    names: [...builtin("stat find slurp getent wait_for ping"), ...windows("win_stat win_find win_ping")],
    // Ansible asks that modules which only gather be named so.
    namedLike: /_(info|facts)$/,
    kind: "probe",
    target: () => null,
    asked: () => null,
  },
] satisfies Description[];
