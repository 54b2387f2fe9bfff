import type { SourceText, Written } from "@driftsift/verdict";
import { lineAt } from "./edit.ts";

export type { SourceText, Written };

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
