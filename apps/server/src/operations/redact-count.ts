// What redaction removes, told by comparing what went in with what came out.
import { type Json, placedResults, type Redactor, type Run, redactionMarker } from "@driftsift/ansible";

const markers = new RegExp(redactionMarker, "g");

export interface Removal {
  readonly before: string;
  readonly after: string;
  /** The markers that the line gained. */
  readonly markers: readonly string[];
}

/** Redaction keeps the order of a value's members and the lines of its texts, so both sides can be walked in step. */
export function* removalsBetween(before: unknown, after: unknown): Generator<Removal> {
  if (before === after) return;
  if (typeof after === "string") {
    const lines = (typeof before === "string" ? before : JSON.stringify(before ?? "")).split("\n");
    for (const [at, line] of after.split("\n").entries()) {
      const old = lines[at] ?? "";
      const gained = line === old ? [] : (line.match(markers) ?? []).filter((marker) => !old.includes(marker));
      if (gained.length) yield { before: old, after: line, markers: gained };
    }
  } else if (before && after && typeof before === "object" && typeof after === "object") {
    const earlier = Object.entries(before);
    for (const [at, [key, value]] of Object.entries(after).entries()) {
      const [oldKey, old] = Object.hasOwn(before, key)
        ? [key, (before as Record<string, unknown>)[key]]
        : (earlier[at] ?? []);
      if (oldKey === undefined) continue;
      yield* removalsBetween(oldKey, key);
      yield* removalsBetween(old, value);
    }
  }
}

/** Each with the task and host that it is from, if it is from a result. */
export function* removalsInRun(before: Run, after: Run): Generator<Removal & { task?: string; host?: string }> {
  const earlier = placedResults(before);
  for (const { position, task, result } of placedResults(after)) {
    for (const removal of removalsBetween(earlier[position]?.result.data, result.data))
      yield { ...removal, task: task.name, host: result.host };
  }
  const labels = (run: Run) => [
    run.hints,
    run.plays.map((play) => [play.name, play.tasks.map(({ name, path, hints }) => [name, path, hints])]),
  ];
  yield* removalsBetween(labels(before), labels(after));
}

/** Counts the different values that redactors remove, and the places where they stood. */
export class RemovalCount {
  readonly values = new Set<string>();
  places = 0;

  add(removals: Iterable<Removal>): void {
    for (const removal of removals) {
      for (const marker of removal.markers) this.values.add(marker);
      this.places += removal.markers.length;
    }
  }

  watching(redactor: Redactor): Redactor {
    const counted = <Value extends Json>(before: Value, after: Value) => {
      this.add(removalsBetween(before, after));
      return after;
    };
    return {
      run: (run) => {
        const redacted = redactor.run(structuredClone(run));
        this.add(removalsInRun(run, redacted));
        return redacted;
      },
      value: (value) => counted(value, redactor.value(value)),
      text: (text) => counted(text, redactor.text(text)),
    };
  }
}
