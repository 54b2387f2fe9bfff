// Reads the ledger of a target: what it held when last seen, who wrote to it, and which lines moved outside Ansible.
import type { TextDiff } from "../modules/diffs.ts";
import { type Delta, deltaOf, hashesIn, sketchOf } from "../text/lines.ts";
import type { LineEvent, ReadOnly, TargetMemory } from "./shapes.ts";

const mostEvents = 400;
const mostFoldersAbove = 12;

/**
 * The entry as it stands once a task has found this text in the file. Any task may be the first to see an edit, even
 * one that reports ok. `now` is the machine's next `clock`.
 */
export function withTextFound(entry: TargetMemory, text: TextDiff, now: number): TargetMemory {
  const digest = text.beforeDigest;
  if (entry.digest === digest && entry.sketch !== undefined) return withLinesAsShown(entry, text.before);
  const sketch = sketchOf(text.before);
  const seen = { ...entry, digest, sketch };
  if (entry.digest === undefined) return { ...seen, left: digest, watched: now };
  if (entry.digest === digest) return seen;

  const lastWrite = entry.writes?.at(-1)?.clock ?? 0;
  const putBack = digest === entry.left;
  if (putBack) {
    const events = entry.events?.filter((event) => event.clock <= lastWrite);
    return { ...seen, events, edited: events?.findLast((event) => event.kind !== "undid")?.clock };
  }
  // An ok result shows no lines, but a task that still wants what was last seen does.
  const lastSeen = entry.sketch ?? (text.afterDigest === entry.digest ? sketchOf(text.after) : undefined);
  if (lastSeen === undefined || sketch === undefined) return { ...seen, edited: now };
  const edit = deltaOf(hashesIn(lastSeen), hashesIn(sketch));
  return { ...seen, edited: now, events: withEdit(entry.events ?? [], edit, now, lastWrite) };
}

/** The same content reads otherwise once redaction hides more of it, or less. Its edited lines keep their places. */
function withLinesAsShown(entry: TargetMemory, content: string): TargetMemory {
  const sketch = entry.events?.length ? sketchOf(content) : entry.sketch;
  if (sketch === entry.sketch || sketch?.length !== entry.sketch?.length) return entry;
  const shown = hashesIn(sketch ?? "");
  const renamed = new Map(hashesIn(entry.sketch ?? "").map((hash, at) => [hash, shown[at]]));
  const events = entry.events?.map((event) => ({ ...event, hash: renamed.get(event.hash) ?? event.hash }));
  return { ...entry, sketch, events };
}

/** A line that comes back after it went, or goes after it came, cancels out. */
function withEdit(earlier: readonly LineEvent[], edit: Delta, clock: number, lastWrite: number): LineEvent[] {
  const came = new Set(edit.added.map((line) => line.text));
  const went = new Set(edit.removed.map((line) => line.text));
  const kept = earlier.filter(
    (event) => event.clock <= lastWrite || !(event.kind === "came" ? went : came).delete(event.hash),
  );
  const events = (kind: LineEvent["kind"], hashes: Set<string>) =>
    [...hashes].slice(0, mostEvents / 2).map((hash) => ({ kind, hash, clock }));
  return [...kept, ...events("came", came), ...events("went", went)].slice(-mostEvents);
}

export function foldersAbove(address: string): string[] {
  const folders: string[] = [];
  if (!address.startsWith("file:/")) return folders;
  const root = "file:".length;
  for (
    let at = address.lastIndexOf("/");
    at > root && folders.length < mostFoldersAbove;
    at = address.lastIndexOf("/", at - 1)
  ) {
    folders.push(address.slice(0, at));
  }
  return folders;
}

export function eventsSince(
  entry: ReadOnly<TargetMemory> | undefined,
  kind: LineEvent["kind"],
  clock: number,
): Set<string> {
  return new Set(entry?.events?.flatMap((event) => (event.kind === kind && event.clock > clock ? [event.hash] : [])));
}
