// What a fix is given, and what it answers. The command fills a `Site` in from the user's checkout, so nothing here
// touches a file.
import type { Result } from "@driftsift/ansible";
import { moduleOf } from "../modules/index.ts";
import { type Unit, unitsOf } from "../observe/unit.ts";

export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** Offsets count in the whole file, with its byte order mark. An edit to a file that does not exist creates it. */
export interface Edit extends Splice {
  /** From the root of the checkout. */
  readonly file: string;
}

/** A text as Ansible reads it, before any variable is filled in: a template, a YAML string, or a part of one. */
export interface SourceText {
  readonly file: string;
  readonly value: string;
  /** The argument, variable or key whose value it is. */
  readonly key?: string;
  lineOf(offset: number): number;
  /** Turns splices of `value` into edits of the file, with whatever quoting that takes. */
  edit(splices: readonly Splice[]): Edit[];
}

/** Something that has a value in the checkout: an argument, a keyword or a variable. */
export interface Written {
  readonly file: string;
  readonly line: number;
  /** As YAML 1.1 reads it, so `0644` is 420. What stands in `key=value` is a string. */
  readonly value: unknown;
  /** Null unless it is a string that can be read, which one from a vault is not. */
  readonly text: SourceText | null;
  /** Every string in it, at any depth. */
  texts(): SourceText[];
  /** A key of a mapping, or an item of a list. */
  get(key: string | number): Written | undefined;
  set(value: unknown): Edit[];
}

type Values = Readonly<Record<string, unknown>>;

/** A task's source. Its edits throw where the file cannot take them. */
export interface WrittenTask {
  readonly file: string;
  readonly line: number;
  readonly name: string | undefined;
  readonly module: string;
  readonly freeForm: SourceText | null;
  readonly loop: Written | undefined;
  arguments(): Map<string, Written>;
  argument(...names: string[]): Written | undefined;
  keyword(name: string): Written | undefined;
  keywords(): string[];
  /** Its own, and those of the blocks and the play around it. */
  inherited(name: string): Written[];
  setArguments(values: Values): Edit[];
  setKeywords(values: Values): Edit[];
  /** Adds a condition to its `when`. */
  onlyWhen(condition: string): Edit[];
  replaceModule(module: string, args: Values, keywords?: Values): Edit[];
  insertBefore(tasks: readonly Values[]): Edit[];
  remove(): Edit[];
}

/** A task of the same play, as it ran. */
export interface Neighbour {
  readonly name: string;
  readonly results: readonly Result[];
  /** Undefined if the checkout does not have it as it ran. */
  source(): WrittenTask | undefined;
}

/** A noisy task, in the checkout and in a run that showed its noise. */
export interface Site {
  readonly task: WrittenTask;
  readonly results: readonly Result[];
  /** In the order of the run. */
  readonly earlier: readonly Neighbour[];
  readonly later: readonly Neighbour[];
  readonly ansibleVersion: string | undefined;
  /** Between this run and the one before, where both were made in the usual course. */
  readonly secondsBetweenRuns: number | undefined;
  /** Every value that the checkout gives a variable. */
  definitions(name: string): Written[];
  /** The templates that a task's module renders. */
  templatesOf(task: WrittenTask): SourceText[];
  templatesNamed(name: string): SourceText[];
  /** The file of the checkout that a task would send to the host by this name. */
  fileNamed(name: string): SourceText | undefined;
  /** The whole of each file that has this word. */
  filesMentioning(word: string): SourceText[];
  /** `ansible_managed` in ansible.cfg. */
  managedText(): SourceText | undefined;
}

export interface Fix {
  /** What it does, as a sentence. */
  readonly summary: string;
  /** Why the next apply will change the hosts once. Without it, the hosts must match the edited task as they are. */
  readonly changesOnce?: string;
  /** It changes when other tasks do, whose own fixes may change the hosts once. */
  readonly followsOthers?: true;
  readonly warning?: string;
  /** Why it is offered only once a run has proved it. */
  readonly needsProof?: string;
  /** It is the next fix in check mode. That one is tried only if this would change nothing, and this is never kept. */
  readonly rehearses?: true;
  /** It mends nothing, but makes the next run show what a fix needs. It is never kept. */
  readonly onlyAsks?: true;
  /** The names of other tasks whose noise it ends too. */
  readonly alsoQuiets?: readonly string[];
  /** The variables whose values it edits. */
  readonly variables?: readonly string[];
  edits(): Edit[];
}

export interface Remedy {
  /** The likeliest first. A proof tries the next where one fails. */
  readonly fixes: readonly Fix[];
  /** What a person has to decide, if no fix works. */
  readonly choice?: string;
}

export const needsPerson = (choice: string): Remedy => ({ fixes: [], choice });

export const unitsIn = (results: readonly Result[]): Unit[] =>
  results.flatMap((result) => unitsOf(result, moduleOf(String(result.data.action ?? "")), null));

export const changedUnits = ({ results }: Site): Unit[] =>
  unitsIn(results).filter(({ status }) => status === "changed");

export const placeOf = (text: SourceText, offset: number) => `${text.file}:${text.lineOf(offset)}`;
