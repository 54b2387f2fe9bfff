import type { JsonObject } from "@driftsift/ansible";

/** A module that does a command's work, and looks first. */
export interface ModuleCall {
  readonly module: string;
  /** Unless it comes with Ansible. */
  readonly collection?: string;
  readonly args: JsonObject;
  /** How the module can do something else than the command, where no run would show it. It is then never offered. */
  readonly differs?: string;
  /** The same, for a difference that a check of the hosts does show. */
  readonly dependsOnHost?: string;
  /** The module acts in every run, and reports ok. */
  readonly neverChanges?: true;
  /** A difference that is left, and that the user is told of. */
  readonly warning?: string;
}

/** From the words behind the program's name. */
export type Translations = Readonly<Record<string, (words: readonly string[]) => ModuleCall[] | null>>;

/** The arguments that hold a path on the host. A link's `src` is its text, and may be relative. */
export const pathArguments = ({ module }: ModuleCall) => (module === "file" ? ["path"] : ["path", "src", "dest"]);

/** A module starts in the same folder as a command, but `unarchive` then leaves it. */
export const takesRelativePaths = ({ module }: ModuleCall) => module !== "unarchive";

/** Stands for a variable in a command as it is written. */
export const variableMark = "\uE001";
