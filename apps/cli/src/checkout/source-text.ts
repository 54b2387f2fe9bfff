import { type Edit, lineAt, type Splice } from "./edit.ts";

/** A text as Ansible reads it, before any variable is filled in: a template, a YAML string, or a part of one. */
export interface SourceText {
  readonly file: string;
  readonly value: string;
  lineOf(offset: number): number;
  /** Turns splices of `value` into edits of the file, with whatever quoting that takes. */
  edit(splices: readonly Splice[]): Edit[];
}

export const fileText = (file: string, value: string): SourceText => ({
  file,
  value,
  lineOf: (offset) => lineAt(value, offset),
  edit: (splices) => splices.map((splice) => ({ ...splice, file })),
});

export const partOf = (whole: SourceText, from: number, to: number): SourceText => ({
  file: whole.file,
  value: whole.value.slice(from, to),
  lineOf: (offset) => whole.lineOf(from + offset),
  edit: (splices) => whole.edit(splices.map((each) => ({ ...each, from: from + each.from, to: from + each.to }))),
});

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
