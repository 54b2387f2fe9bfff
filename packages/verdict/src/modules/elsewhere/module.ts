import { builtin, type Description, general, posix, windows } from "../module.ts";

/** Modules whose arguments only name what they bring: a patch, a repository, a URL, a project's own build. */
export default [
  {
    names: [
      ...builtin("fetch subversion"),
      ...general("hg terraform make composer bundler"),
      ...posix("patch"),
      ...windows("win_robocopy"),
    ],
    readsElsewhere: true,
  },
  { names: builtin("uri"), readsElsewhere: true, looksAtHost: true },
] satisfies Description[];
