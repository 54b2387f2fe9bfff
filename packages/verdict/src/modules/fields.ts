import { lineHash } from "../text/hash.ts";
import type { Diffs, Field } from "./diffs.ts";
import type { Output } from "./module.ts";
import { stringOf } from "./values.ts";

const mostFieldsKept = 30;
const longestValueKept = 100;

/** A field's value as memory keeps it. */
export function brief(value: string | null): string {
  if (value === null) return "unset";
  return value.length > longestValueKept || value.includes("\n") ? lineHash(value) : value;
}

export const fieldLines = (diffs: Diffs, side: "before" | "after") =>
  diffs.fields.slice(0, mostFieldsKept).map((field) => `${field.name}: ${brief(field[side])}`);

/** Who may use a file. */
export const permission = /^(mode|owner|group)$/;
/** Those, and what a link points at. */
export const permissionOrLink = /^(mode|owner|group|src)$/;
/** Those, and whether it is a file, a folder or a link. */
export const fileAttribute = /^(mode|owner|group|src|state)$/;

/** A diff says `hard` of a file with several names, and `touch` of one whose times were set. */
export const stateOfFile = (state: string | null) => (state === "hard" ? "file" : state);
export const isTouch = ({ name, after }: Field) => name === "state" && after === "touch";
export const isTime = ({ name }: Field) => name === "atime" || name === "mtime";

/** Every module that writes a file reports its attributes in the same words. */
export function attributesLeft({ data }: Output): string | undefined {
  const state = stateOfFile(stringOf(data.state));
  if (!state) return undefined;
  if (state === "link") return `state: link\nsrc: ${stringOf(data.src) ?? ""}`;
  return data.mode ? `state: ${state}\nmode: ${data.mode}\nowner: ${data.uid}\ngroup: ${data.gid}` : `state: ${state}`;
}
