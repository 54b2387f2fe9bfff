import type { JsonObject, Mode, Status } from "@driftsift/ansible";
import type { Difference } from "../model.ts";
import type { Asked } from "./asked.ts";
import type { Diffs, TextDiff } from "./diffs.ts";
import type { Target } from "./target.ts";

/** What a module answered, for one host or for one item of a loop. */
export interface Output {
  readonly status: Status;
  readonly data: JsonObject;
  /** Null where Ansible left `invocation` out. */
  readonly args: JsonObject | null;
  readonly diffs: Diffs;
}

/** What a module's tasks manage. */
export type Kind =
  | "whole-file"
  /** Some lines of a file. */
  | "lines"
  /** A path's existence and attributes. */
  | "path"
  | "commands"
  | "packages"
  | "services"
  /** Nothing: it only looks at the host. */
  | "probe"
  /** Nothing: it never touches the host. */
  | "controller"
  | "other";

/** Digests of a whole file or a checkout. */
export interface Content {
  readonly wanted: string | null;
  readonly found: string | null;
}

/** One entry in a module's list of what it did: a line sent to a device, a file that rsync itemised. */
export interface Step {
  readonly text: string;
  readonly of: "content" | "attributes" | "folder-time" | "configuration";
}

export interface SideEffect {
  readonly address: string;
  readonly effect: "content" | "attributes" | "removal";
}

/** How the host stood when it last matched the task. */
export interface Baseline {
  /** What the task asked for then, and the fields that it left, as `name: value` lines. */
  readonly asked: string | undefined;
  readonly left: string | undefined;
  /** Another task has written to the target since. */
  readonly othersWrote: boolean;
  /** The result that is held against it is only a prediction. */
  readonly predicted: boolean;
}

/** Hashes, each missing where the facts lack it. */
export interface MachineTraits {
  readonly id?: string;
  readonly hostKey?: string;
  readonly name?: string;
  readonly isContainer?: true;
}

/** What a line editor is told to do. */
export interface LineEdit {
  /** The text that it puts in, unless it builds that from what it matched. */
  readonly line: string | null;
  readonly pattern: string | null;
  readonly replacement: string | null;
  /** It says that it added to the file, rather than replaced something. */
  readonly added: "line" | "block" | null;
  /** Its arguments show that it cannot find, or will match again, what it wrote. */
  readonly neverSettles: boolean;
}

/** A fix that suits this module better than its cause's own. */
export interface ModuleAdvice {
  readonly fix: string;
  /** To add to the module's arguments, and to the task. */
  readonly arguments?: JsonObject;
  readonly keywords?: JsonObject;
  readonly warning?: string;
}

/** Every question that the engine asks of a module. `unknown.ts` has the answer that holds where a description gives none. */
export interface Behaviour {
  readonly kind: Kind;
  /** Tasks often use it only to find something out, though it can write. */
  readonly looksAtHost: boolean;
  /** It runs the tasks of another file or role. */
  readonly includesTasks: boolean;

  // What the task manages, and what it asks for.
  target(output: Output, module: Module): Target | null;
  asked(output: Output): Asked | null;
  /** What it asks for lies in files or on servers that its arguments only name. */
  readonly readsElsewhere: boolean;
  /** This task has all of it in its arguments, though the module can read elsewhere. */
  requestIsInline(output: Output): boolean;
  /** The address of the file or folder on the host from which it makes its target. */
  sourceOnHost(output: Output): string | null;
  /** It asks for whatever is newest upstream. `everywhere` says that every host in the run changed. */
  followsUpstream(output: Output, everywhere: boolean): boolean;
  /** It did what falls due by itself on a healthy host: removed what nothing needs, or rebooted. */
  isUpkeep(output: Output): boolean;

  // What it found, and what it left.
  /** For a module whose diff is in a form of its own, or holds what is no part of the state. */
  readDiffs(given: Diffs): Diffs;
  content(output: Output, text: TextDiff | null): Content | null;
  /** Its one text diff is of one file among many. */
  writesManyFiles(output: Output): boolean;
  /** The two sides of its diff are the target before and after, and so can be held against what it left. */
  readonly diffShowsState: boolean;
  /** The fields that the target has once it matches, as `name: value` lines. */
  left(output: Output): string | undefined;
  /** What the result itself, apart from its diff, shows to differ from the baseline. */
  differences(output: Output, baseline: Baseline): Difference[];
  steps(output: Output): Step[];
  /** Its message says that it wrote, whatever `changed` says. */
  saysItWrote(output: Output): boolean;

  // What else it writes.
  /** It answers for everything under its target too. */
  ownsTree(output: Output): boolean;
  /** It sets attributes throughout a folder, and through links beyond it. */
  recurses(output: Output): boolean;
  /** The address of the file in which it keeps a setting that it knows by another name. */
  keptIn(output: Output): string | null;
  alsoWrites(output: Output): SideEffect[];
  /** What its facts say of which machine answered. */
  machineTraits(output: Output): MachineTraits | null;
  /** The temporary file or folder that it made. */
  scratchPath(output: Output): string | null;
  /** The paths that it found, and whether it was looking for old ones. */
  finds(output: Output): { readonly paths: readonly string[]; readonly byAge: boolean } | null;

  // Whether it comes to rest, and when it does not.
  /** It reports ok once the host matches, so a repeated change means that the host moved back. */
  readonly comparesFirst: boolean;
  /** It shows, or is sure of, what it found: even if it is never ok, something does undo its work. */
  comparesExactly(output: Output): boolean;
  /** An argument makes it act whatever the host holds. */
  actsEveryTime(output: Output): boolean;
  /** It sends each line that it cannot find in the same words on the device. */
  readonly resendsLines: boolean;
  /** It copies the times and owners of its source, which a new checkout changes. */
  readonly copiesTimes: boolean;
  /** What it did that needs no reason on the host. With `report`, it says changed of what is no change to the host. */
  routine(
    output: Output,
  ): "touch" | "restart" | "refresh-index" | "set-password" | "extract" | "append" | "report" | null;
  /** For a service, where the result says. */
  wasRunning(output: Output): boolean | null;
  commandLine(output: Output): string | null;
  /** It has a `creates` or the like, which skips it when its work is done. */
  isGuarded(output: Output): boolean;
  lineEdit(output: Output): LineEdit | null;

  // What its answer under --check is worth.
  /** The mode that the result gives away. */
  modeShown(output: Output): Mode | null;
  /** It really ran, which in a check takes `check_mode: false`. */
  ran(output: Output): boolean;
  /** Why the change that it predicts means nothing: it saw the target in place, or did not look. */
  falsePrediction(output: Output): "target-is-there" | "did-not-look" | null;

  /** By cause. `why` ends the reason, where the module's own way of working is the cause. */
  readonly advice: Readonly<Record<string, ModuleAdvice & { readonly why?: string }>>;
}

/** All that is known of one module, or of several that behave alike. */
export interface Description extends Partial<Behaviour> {
  /** Full names, with their aliases and the names that redirect to them. */
  readonly names: readonly string[];
  /** For a family that any collection can add to, such as `*_info`. */
  readonly namedLike?: RegExp;
}

export interface Module extends Behaviour {
  /** As the author wrote it. */
  readonly action: string;
  /** Without its collection. It is part of a task's key, and says nothing of how the module behaves. */
  readonly shortName: string;
  readonly described: boolean;
}

/** `inCollection("ansible.posix", "acl mount")` */
export const inCollection = (collection: string, names: string): string[] =>
  names.split(/\s+/).map((name) => `${collection}.${name}`);

export const builtin = (names: string) => inCollection("ansible.builtin", names);
export const general = (names: string) => inCollection("community.general", names);
export const posix = (names: string) => inCollection("ansible.posix", names);

/** Modules move between the two collections for Windows, and each redirects to the other. */
export const windows = (names: string) => [
  ...inCollection("ansible.windows", names),
  ...inCollection("community.windows", names),
];

/** For modules that left community.general, which still redirects to them. */
export const movedTo = (collection: string, names: string) => [...inCollection(collection, names), ...general(names)];
