import type { Module, Output } from "../module.ts";

const sourceModule = /_(repo(sitory)?|key)$/;
const sourcePathOrCommand = /sources\.list|\/etc\/apt\/|add-apt|apt-add|apt-key|add-architecture/;

/** It sets where packages come from, after which an index is out of date however fresh it is. */
export const setsPackageSources = (module: Module, output: Output): boolean =>
  (sourceModule.test(module.shortName) && module.shortName !== "authorized_key") ||
  sourcePathOrCommand.test(`${module.target(output, module)?.name} ${module.commandLine(output)}`);

export const isSameManager = (one: Module, other: Module): boolean => one.shortName === other.shortName;

/** The argument that names packages, and its aliases. */
export const packageArguments = ["name", "pkg", "package"];
