import { isObject, type Json, type JsonObject } from "@driftsift/ansible";
import { digestOf } from "../text/hash.ts";
import { stringOf, textOf } from "./values.ts";

export interface TextDiff {
  readonly path: string | null;
  readonly before: string;
  readonly after: string;
  readonly beforeDigest: string;
  readonly afterDigest: string;
  /** Ansible has put `$REDACTED$` for secrets, so the sides are not what its checksums are of. */
  readonly masked: boolean;
}

export interface Field {
  readonly name: string;
  readonly before: string | null;
  readonly after: string | null;
}

export interface Diffs {
  readonly texts: readonly TextDiff[];
  /** Only those that differ. */
  readonly fields: readonly Field[];
  readonly prepared: string | null;
  /** Fields of a diff that says what was found, and has nothing for what is wanted. An empty side is no state. */
  readonly foundOnly?: readonly Field[];
}

export const sha1OfNothing = "da39a3ee5e6b4b0d3255bfef95601890afd80709";

/** The digest of a file that is missing or empty: a diff does not tell the two apart. */
export const nothing = "-";

export function shortDigest(value: Json | undefined): string | null {
  const digest = stringOf(value);
  if (digest === sha1OfNothing) return nothing;
  return digest?.startsWith("[redacted:") ? digest.slice(10, 22) : (digest?.slice(0, 16) ?? null);
}

const none: Diffs = { texts: [], fields: [], prepared: null };

/** `removes` says that the task asks for its target to be gone, so that nothing is just what it wants. */
export function diffsOf(diff: Json | undefined, removes: boolean): Diffs {
  if (!diff) return none;
  const texts: TextDiff[] = [];
  const fields: Field[] = [];
  let foundOnly: Field[] | undefined;
  let prepared: string | null = null;
  for (const entry of Array.isArray(diff) ? diff : [diff]) {
    if (!isObject(entry)) continue;
    prepared ??= stringOf(entry.prepared);
    const { before, after } = entry;
    if (typeof before === "string" && typeof after === "string") {
      // Without --diff, the line editors return two empty sides.
      if ((before || after) && !entry.dst_binary && !entry.dst_larger && !entry.src_binary && !entry.src_larger) {
        texts.push(textDiff(entry, before, after));
      }
    } else if (isObject(before) && !removes && isEmpty(after) && !isEmpty(before)) {
      foundOnly ??= [];
      compare("", before, {}, foundOnly);
    } else if (typeof before !== "string" && typeof after !== "string") compare("", before, after, fields);
  }
  return texts.length || fields.length || prepared || foundOnly ? { texts, fields, prepared, foundOnly } : none;
}

function isEmpty(side: Json | undefined): boolean {
  if (!isObject(side)) return !side;
  for (const _ in side) return false;
  return true;
}

function textDiff(entry: JsonObject, before: string, after: string): TextDiff {
  const digest = (text: string, given: Json | undefined) => (text ? (shortDigest(given) ?? digestOf(text)) : nothing);
  return {
    path: stringOf(entry.before_header)?.replace(/ \(content\)$/, "") ?? null,
    before,
    after,
    beforeDigest: digest(before, entry.before_digest),
    afterDigest: digest(after, entry.after_digest),
    masked: entry.masked === true,
  };
}

function compare(name: string, before: Json | undefined, after: Json | undefined, fields: Field[]): void {
  if (before === after) return;
  const [old, current] = [isObject(before) ? before : null, isObject(after) ? after : null];
  if ((old || before == null) && (current || after == null)) {
    const own = (side: JsonObject | null, key: string) => (side && Object.hasOwn(side, key) ? side[key] : undefined);
    for (const key in old) compare(name ? `${name}.${key}` : key, old[key], own(current, key), fields);
    for (const key in current) {
      if (own(old, key) === undefined) compare(name ? `${name}.${key}` : key, undefined, current[key], fields);
    }
    return;
  }
  const side = (value: Json | undefined) => (value == null ? null : textOf(value));
  const field = { name: name || "value", before: side(before), after: side(after) };
  if (field.before !== field.after) fields.push(field);
  else if (typeof before !== typeof after) {
    fields.push({ ...field, before: JSON.stringify(before), after: JSON.stringify(after) });
  }
}
