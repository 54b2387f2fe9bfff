import type { Write } from "../memory/shapes.ts";
import { code } from "../text/wording.ts";
import { echoed, valuesIn } from "../units/asked.ts";
import { stringOf } from "../units/json.ts";
import { bareName, newlyInstalled } from "../units/packages.ts";
import { foundStopped } from "../units/services.ts";
import { inSharedFile, inWholeFile } from "./edited-content.ts";
import { inFields } from "./edited-fields.ts";
import { retargeted, type Sighting } from "./sighting.ts";
import { type Tampering, tampered } from "./tampered.ts";

/** `writes` are what other tasks have done to the target since the host last matched this one. */
export function tamperingOf(sighting: Sighting, writes: readonly Write[]): Tampering | null {
  const { unit, past } = sighting;
  if (past?.matched === undefined || retargeted(sighting)) return null;
  const removedByAnother = writes.some(({ claims }) => /^state: (absent|removed)$/m.test(claims));
  if (removedByAnother) return null;
  const { family, name } = unit.module;
  if (family === "package") return missingPackages(sighting);
  if (foundStopped(unit) && valuesIn(past.asked, "state")[0] === "started" && writes.length === 0) {
    return tampered("changed", "it was not running");
  }
  const [mode] = valuesIn(past.asked, "mode").length ? valuesIn(past.left, "mode") : [];
  // A predicted download has no diff, but reports the file as it is.
  if (name === "get_url" && sighting.predicted && mode && unit.data.mode && unit.data.mode !== mode && !writes.length) {
    return tampered("changed", `its \`mode\` went from ${code(mode)} to ${code(String(unit.data.mode))}`);
  }
  if (name === "user") return changedAccount(sighting);
  if (name === "git" && /^Local modifications exist/.test(stringOf(unit.data.msg) ?? "") && writes.length === 0) {
    return tampered("edited", "the checkout has local modifications");
  }
  const content = family === "whole" || name === "git" ? inWholeFile(sighting, writes) : inSharedFile(sighting);
  return content ?? inFields(sighting, writes);
}

function missingPackages({ unit, past }: Sighting): Tampering | null {
  if (/^state: (absent|removed|forcereinstall)$/m.test(past?.asked ?? "")) return null;
  // Another virtualenv starts empty.
  if (valuesIn(past?.asked, "virtualenv")[0] !== valuesIn(unit.asked?.lines, "virtualenv")[0]) return null;
  const had = new Set(valuesIn(past?.asked, "name").map(bareName));
  const missing = newlyInstalled(unit).filter((name) => had.has(name));
  return missing.length ? tampered("changed", `${code(missing.join(", "))} had been removed`) : null;
}

function changedAccount({ unit, past, predicted }: Sighting): Tampering | null {
  const { data } = unit;
  // Only an account that the module has just created comes back with `system` and without `append`.
  const created = predicted
    ? !("name" in data) && unit.args?.state === "present"
    : "system" in data && !("append" in data);
  if (created && data.state !== "absent" && valuesIn(past?.asked, "state")[0] === "present")
    return tampered("removed", null);
  if (!predicted || (unit.asked?.shape !== echoed && !unit.args)) return null;
  for (const name of ["shell", "home", "comment"]) {
    const [left] = valuesIn(past?.asked, name);
    const found = stringOf(data[name]);
    if (left && found && left !== found && found !== unit.args?.[name]) {
      return tampered("changed", `its ${name} went from ${code(left)} to ${code(found)}`);
    }
  }
  return null;
}
