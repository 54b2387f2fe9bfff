import { objectOf, stringOf } from "./json.ts";
import type { Unit } from "./unit.ts";

/** systemd's modules report the unit's status from before they acted. */
export function foundStopped({ module, data }: Unit): boolean {
  const state = stringOf(objectOf(data.status)?.ActiveState);
  return module.family === "service" && data.state === "started" && (state === "inactive" || state === "failed");
}
