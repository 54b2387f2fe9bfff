import type { Json } from "@driftsift/ansible";

export function stringOf(value: Json | undefined): string | null {
  return typeof value === "string" && value !== "" ? value : null;
}

export function textOf(value: Json | undefined): string {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
}

/** Ansible's own reading of a flag. */
export function isOn(value: Json | undefined): boolean {
  return value === true || (typeof value === "string" && /^(yes|true|on|1)$/i.test(value));
}

/** A flag that is given as off. In `key=value` style it is the text `no`. */
export const isOff = (value: Json | undefined): boolean => /^(no|false|off|0)$/i.test(textOf(value));
