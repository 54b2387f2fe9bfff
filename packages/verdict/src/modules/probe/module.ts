import { objectOf } from "@driftsift/ansible";
import { builtin, type Description, windows } from "../module.ts";
import { stringOf } from "../values.ts";

const probe = { kind: "probe", target: () => null, asked: () => null } as const;

export default [
  {
    ...probe,
    names: [...builtin("stat slurp getent wait_for ping"), ...windows("win_stat win_ping")],
    // Ansible asks that modules which only gather be named so.
    namedLike: /_(info|facts)$/,
  },
  {
    ...probe,
    names: [...builtin("find"), ...windows("win_find")],
    finds: ({ data, args }) => ({
      paths: Array.isArray(data.files) ? data.files.flatMap((file) => stringOf(objectOf(file).path) ?? []) : [],
      byAge: Boolean(args?.age),
    }),
  },
] satisfies Description[];
