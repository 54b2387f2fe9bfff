import { builtin, type Description, general, movedTo, posix, windows } from "../module.ts";
import { isOn } from "../values.ts";

/** Modules that keep one named setting, and of which nothing more needs to be known than that they compare first. */
export default [
  {
    names: [
      ...builtin("group hostname apt_repository yum_repository dpkg_selections"),
      ...general("timezone alternatives locale_gen modprobe git_config"),
      ...posix("seboolean selinux firewalld"),
      ...movedTo("community.postgresql", "postgresql_db postgresql_schema postgresql_ext postgresql_set"),
      ...movedTo("community.mysql", "mysql_db"),
      ...windows("win_regedit win_feature win_environment"),
    ],
    comparesFirst: true,
  },
  { names: builtin("iptables"), comparesFirst: true, actsEveryTime: ({ args }) => isOn(args?.flush) },
] satisfies Description[];
