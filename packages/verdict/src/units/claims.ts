import { linesOf } from "../text/lines.ts";
import { nameOfLine, valuesIn } from "./asked.ts";
import { isOn } from "./json.ts";
import type { Unit } from "./unit.ts";

/** What the unit holds to be true of its target as a whole, as `name: value` lines. */
export function claimsOf({ asked, module, data, target }: Unit): string {
  // The `state` of a module that edits a file is that of its own entry, not of the file.
  if (module.family !== "path" && target?.addresses[0]?.startsWith("file:")) {
    return linesOf(asked?.lines ?? "")
      .filter((line) => /^(mode|owner|group): /.test(line))
      .join("\n");
  }
  const state = valuesIn(asked?.lines, "state")[0] ?? data.state;
  const lines = asked?.lines ?? "";
  const rest = lines.slice(0, lines.lastIndexOf("\n", 600) + 1).replace(/^state: .*\n/m, "");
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

/** Without its arguments, `recurse` shows as a folder that changed though none of its own attributes did. */
export function recurses({ module, args, data, diffs, status }: Unit): boolean {
  if (module.family !== "path") return false;
  return args ? isOn(args.recurse) : status === "changed" && data.state === "directory" && diffs.fields.length === 0;
}

/** It answers for everything under its target too. */
export function managesTree(unit: Unit): boolean {
  if (unit.module.family === "path") return recurses(unit) || (unit.args ?? unit.data).state === "absent";
  return /^(unarchive|synchronize|git)$/.test(unit.module.name);
}

const pipReinstalls = /:\/\/|^name: [./]|^state: forcereinstall|force-reinstall|^(editable|requirements): /m;

/** Known to report ok once the host matches: its module does, and no argument tells it to act every time. */
export function settles(unit: Unit): boolean {
  const { module, args, asked } = unit;
  if (module.name === "pip") return !pipReinstalls.test(asked?.lines ?? "");
  return module.converges && !recurses(unit) && args?.state !== "remounted" && !isOn(args?.clean) && !isOn(args?.flush);
}
