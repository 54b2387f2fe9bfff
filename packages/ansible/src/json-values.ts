import type { Json, JsonObject } from "./model.ts";

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const objectOf = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

export const objectsOf = (value: Json | undefined): JsonObject[] =>
  Array.isArray(value) ? value.filter(isObject) : [];

/** Whether both would be written as the same text. It stops at the first difference, and allocates next to nothing. */
export function isSameJson(one: Json | undefined, other: Json | undefined): boolean {
  if (one === other) return true;
  if (Array.isArray(one)) {
    return Array.isArray(other) && one.length === other.length && one.every((item, at) => isSameJson(item, other[at]));
  }
  if (!isObject(one) || !isObject(other)) return false;
  const keys = Object.keys(other);
  let count = 0;
  for (const key in one) if (key !== keys[count++] || !isSameJson(one[key], other[key])) return false;
  return count === keys.length;
}

/** A string that every database accepts: well formed, and without NUL. */
export function nameOf(value: Json | undefined): string {
  if (typeof value === "number") return String(value);
  return typeof value === "string" ? value.toWellFormed().replaceAll("\0", "\uFFFD") : "";
}

export const namesOf = (value: Json | undefined): string[] =>
  Array.isArray(value) ? value.map(nameOf).filter(Boolean) : [];

const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,](\d{1,9}))? ?(Z|[+-]\d\d:?\d\d)?$/;

/** ISO 8601 in UTC with milliseconds. A time without a zone is UTC. */
export function timeOf(value: Json | undefined): string | null {
  const parts = typeof value === "string" ? TIME.exec(value) : null;
  if (!parts) return null;
  const [, date, clock, fraction = "", zone = "Z"] = parts;
  const time = new Date(`${date}T${clock}.${fraction.padEnd(3, "0").slice(0, 3)}${zone}`);
  const year = time.getUTCFullYear();
  return year >= 1 && year <= 9999 ? time.toISOString() : null;
}

/** Absent and undefined must be the same, since a run is compared after a trip through JSON. */
export function withoutUndefined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}
