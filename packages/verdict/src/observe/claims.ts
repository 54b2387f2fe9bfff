// A claim is what a unit holds to be true of its target as a whole, as `name: value` lines.
import { nameOfLine, valuesIn } from "../modules/asked.ts";
import { permission } from "../modules/fields.ts";
import { isFile } from "../modules/target.ts";
import { linesOf } from "../text/lines.ts";
import type { Unit } from "./unit.ts";

const longestClaims = 600;

export function claimsOf({ asked, module, data, target }: Unit): string {
  const lines = asked?.lines ?? "";
  // The `state` of a module that edits a file is that of its own entry, not of the file.
  if (module.kind !== "path" && isFile(target?.addresses[0])) {
    return linesOf(lines)
      .filter((line) => permission.test(nameOfLine(line)))
      .join("\n");
  }
  const state = valuesIn(lines, "state")[0] ?? data.state;
  const rest = lines.slice(0, lines.lastIndexOf("\n", longestClaims) + 1).replace(/^state: .*\n/m, "");
  return typeof state === "string" ? `state: ${state}\n${rest}` : rest;
}

export function stateOf(claims: string): "absent" | "stopped" | "present" {
  const [state = ""] = valuesIn(claims, "state");
  if (/^(absent|removed|uninstalled)$/.test(state)) return "absent";
  return /^(stopped|unmounted|disabled)$/.test(state) ? "stopped" : "present";
}

/** Whether both name one of these arguments, with different values. */
export function disagree(theirs: string, ours: string, names: RegExp): boolean {
  const canonical = (values: string[]) => values.join().replace(/^0+(?=\d{3})/, "");
  return linesOf(ours).some((line) => {
    const name = nameOfLine(line);
    const other = names.test(name) ? valuesIn(theirs, name) : [];
    return other.length > 0 && canonical(other) !== canonical(valuesIn(ours, name));
  });
}
