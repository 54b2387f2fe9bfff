import { isObject, objectsOf } from "../json-values.ts";
import type { Json, JsonObject } from "../model.ts";
import { isCallbackDocument } from "./callback-document.ts";
import { isJsonlEvent, JsonlEvents } from "./jsonl-events.ts";
import { documentOfArtifact, isNavigatorArtifact } from "./navigator-artifact.ts";
import { isPluginEvent, PluginEvents } from "./plugin-events.ts";
import type { PlacedDocument } from "./run-draft.ts";
import { isAwxJob, isRunnerEvent, RunnerEvents } from "./runner-events.ts";

/** Lists of events, pages, and other programs' wrappers around a document. */
const MAX_WRAPPING = 4;

/** Tells each value's format by its shape, and returns a callback document for each run, in the input's order. */
export function documentsIn(values: readonly Json[]): PlacedDocument[] {
  const documents: PlacedDocument[] = [];
  const jsonl = new JsonlEvents();
  const runner = new RunnerEvents();
  const plugin = new PluginEvents();
  let place = 0;

  /** Returns false for an object of no known format. */
  function take(value: JsonObject): boolean {
    if (isJsonlEvent(value)) {
      jsonl.add(value, place);
      // In some releases the last event repeats every play.
      if (isCallbackDocument(value)) documents.push({ place, document: { ...value, driftsift: { format: "jsonl" } } });
    } else if (isPluginEvent(value)) plugin.add(value, place);
    else if (isRunnerEvent(value)) runner.add(value, place);
    else if (isAwxJob(value)) runner.addAwxJob(value);
    else if (isCallbackDocument(value)) documents.push({ place, document: value });
    else if (isNavigatorArtifact(value)) documents.push(documentOfArtifact(value, place));
    else {
      const page = objectsOf(value.results).filter(isRunnerEvent);
      for (const event of page) runner.add(event, place++, Number(value.count) || 0);
      return page.length > 0;
    }
    return true;
  }

  function visit(value: Json | undefined, wrapping: number): void {
    if (typeof value !== "object" || value === null) return;
    place++;
    if ((isObject(value) && take(value)) || wrapping === MAX_WRAPPING) return;
    for (const child of Array.isArray(value) ? value : Object.values(value)) visit(child, wrapping + 1);
  }

  for (const value of values) visit(value, 0);
  return [...jsonl.finish(), ...runner.finish(), ...plugin.finish(), ...documents]
    .filter(({ document }) => objectsOf(document.plays).length > 0)
    .sort((one, other) => one.place - other.place);
}
