import { commandOf, pathsWritten, servicesStopped } from "../units/commands.ts";
import { stringOf } from "../units/json.ts";
import type { Unit } from "../units/unit.ts";

export interface SideEffect {
  readonly address: string;
  readonly effect: "content" | "attributes" | "removal";
}

/** The file in which a module keeps a setting that it knows by another name. */
export function backingFile({ module, args }: Unit): string | null {
  if (module.name === "sysctl") return `file:${stringOf(args?.sysctl_file) ?? "/etc/sysctl.conf"}`;
  return module.name === "mount" ? `file:${stringOf(args?.fstab) ?? "/etc/fstab"}` : null;
}

/** What a unit changes besides its own target, and that another task may manage. */
export function sideEffectsOf(unit: Unit): SideEffect[] {
  const file = backingFile(unit);
  if (file) return [{ address: file, effect: "content" }];
  if (unit.module.family !== "command") return [];
  const command = commandOf(unit.data, unit.args) ?? "";
  return [
    ...pathsWritten(command).map(({ path, effect }) => ({ address: `file:${path}`, effect })),
    ...servicesStopped(command).map((name) => ({ address: `service:${name}`, effect: "attributes" as const })),
  ];
}
