import { lineHash } from "../text/hash.ts";
import { type Delta, deltaOf, hashesIn, sketchOf } from "../text/lines.ts";
import type { TextDiff } from "../units/diffs.ts";
import type { HostMemory, LineEvent, TargetMemory, Write } from "./shapes.ts";

// The ledger of a target: what it held when last seen, who wrote to it, and which lines moved outside Ansible.

const mostEvents = 400;
const mostWrites = 6;

export function entryFor(machine: HostMemory, address: string, hour: number): TargetMemory {
  const entry = machine.targets[address] ?? { seen: hour };
  machine.targets[address] = entry;
  entry.seen = hour;
  return entry;
}

/** Notes what a task found in a file. Any task may be the first to see an edit, even one that reports ok. */
export function noteFound(machine: HostMemory, entry: TargetMemory, text: TextDiff): void {
  if (entry.digest === text.beforeDigest && entry.sketch !== undefined) return;
  const sketch = sketchOf(text.before);
  if (entry.digest === undefined) {
    entry.left = text.beforeDigest;
    entry.watched = ++machine.clock;
  } else if (entry.digest !== text.beforeDigest) {
    const written = entry.writes?.at(-1)?.clock ?? 0;
    if (text.beforeDigest === entry.left) {
      entry.events = entry.events?.filter((event) => event.clock <= written);
      entry.edited = entry.events?.findLast((event) => event.kind !== "undid")?.clock;
    } else {
      entry.edited = ++machine.clock;
      if (entry.sketch !== undefined && sketch !== undefined) {
        noteEdit(entry, deltaOf(hashesIn(entry.sketch), hashesIn(sketch)), machine.clock, written);
      }
    }
  }
  entry.digest = text.beforeDigest;
  entry.sketch = sketch;
}

/** A line that comes back after it went, or goes after it came, cancels out. */
function noteEdit(entry: TargetMemory, delta: Delta, clock: number, written: number): void {
  const came = new Set(delta.added.map((line) => line.text));
  const went = new Set(delta.removed.map((line) => line.text));
  const kept = (entry.events ?? []).filter(
    (event) => event.clock <= written || !(event.kind === "came" ? went : came).delete(event.hash),
  );
  const events = (kind: LineEvent["kind"], hashes: Set<string>) =>
    [...hashes].slice(0, mostEvents / 2).map((hash) => ({ kind, hash, clock }));
  entry.events = [...kept, ...events("came", came), ...events("went", went)].slice(-mostEvents);
}

/** The file is known to be just as a task that owns all of it wants. */
export function noteWhole(entry: TargetMemory, digest: string | undefined, text: string | undefined): void {
  if (text !== undefined) entry.sketch = sketchOf(text);
  else if (digest === undefined || digest !== entry.digest) entry.sketch = undefined;
  entry.digest = digest;
  entry.left = digest;
}

export function noteLines(entry: TargetMemory, text: TextDiff, delta: Delta, clock: number, whole: boolean): void {
  noteWhole(entry, text.afterDigest, text.after);
  if (whole && entry.owner !== "*") {
    entry.events = undefined;
    return;
  }
  const undone = delta.removed
    .slice(0, 20)
    .map(({ text }): LineEvent => ({ kind: "undid", hash: lineHash(text), clock }));
  const earlier = entry.events ?? [];
  const outside = earlier.filter((event) => event.kind !== "undid");
  const inside = [...earlier.filter((event) => event.kind === "undid"), ...undone].slice(-40);
  entry.events = entry.owner === "*" ? [...outside, ...inside] : outside;
}

export function noteWrite(machine: HostMemory, address: string, entry: TargetMemory, write: Write): void {
  entry.writes = [...(entry.writes ?? []).filter(({ by }) => by !== write.by), write].slice(-mostWrites);
  for (const folder of foldersAbove(address)) {
    const above = machine.targets[folder];
    if (above) above.below = write;
  }
}

export function foldersAbove(address: string): string[] {
  const folders: string[] = [];
  if (!address.startsWith("file:/")) return folders;
  for (let at = address.lastIndexOf("/"); at > 5 && folders.length < 12; at = address.lastIndexOf("/", at - 1)) {
    folders.push(address.slice(0, at));
  }
  return folders;
}

export function eventsSince(entry: TargetMemory | undefined, kind: LineEvent["kind"], clock: number): Set<string> {
  return new Set(entry?.events?.flatMap((event) => (event.kind === kind && event.clock > clock ? [event.hash] : [])));
}
