// Fetches what each host had, as the run that last showed it says.
import { isObject, type Json, type JsonObject, objectOf } from "@driftsift/ansible";
import type { FindingOutline, ResultDetail, UnitEvidence } from "@driftsift/contract";
import { fromServer } from "../delivery/client.ts";
import type { OpenFinding } from "./finding.ts";
import type { HandEdit } from "./site.ts";

/** Evidence cuts an item's label short. */
const LABEL_COMPARED = 190;

function isOfItem({ item: label, diffs }: UnitEvidence, item: JsonObject, variable: string): boolean {
  const own = item._ansible_item_label ?? item[variable];
  const spelt = typeof own === "object" && own !== null ? JSON.stringify(own) : String(own ?? "");
  const sides = [item.diff].flat().map((diff) => objectOf(diff).after);
  const hasDiffs = diffs.every((diff) => diff.kind !== "text" || sides.includes(diff.after));
  return item.changed === true && spelt.slice(0, LABEL_COMPARED) === label?.slice(0, LABEL_COMPARED) && hasDiffs;
}

function editsIn({ host, data: given, evidence, verdict }: ResultDetail, predicted: boolean): HandEdit[] {
  const data = given as JsonObject;
  const items = (Array.isArray(data.results) ? (data.results as Json[]) : []).filter(isObject);
  const variable = String(items[0]?.ansible_loop_var ?? "item");
  const taken = new Set<number>();
  // Where a person corrected the verdict, the items still have the engine's.
  const units = evidence?.units ?? [];
  const lead = units.some((unit) => unit.verdict === verdict) ? verdict : units[0]?.verdict;
  return units
    .filter((unit) => unit.verdict === lead)
    .map((unit) => {
      const index = items.findIndex((item, at) => !taken.has(at) && isOfItem(unit, item, variable));
      taken.add(index);
      const loop = items.length > 0 ? { variable, items: items.map((item) => item[variable]), index } : undefined;
      return { host, evidence: unit, data: items[index] ?? data, loop, predicted };
    });
}

export async function handEditsOf(
  { client }: OpenFinding,
  sightings: FindingOutline["sightings"],
): Promise<HandEdit[]> {
  const edits: HandEdit[] = [];
  for (const { run, positions, condition } of sightings) {
    for (const position of positions) {
      const result = await fromServer(
        client.call("GET /runs/:id/results/:position", { params: { id: run, position } }),
      );
      edits.push(...editsIn(result, condition === "present"));
    }
  }
  return edits;
}
