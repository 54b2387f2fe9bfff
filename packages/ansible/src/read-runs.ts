import { runOfDocument } from "./formats/callback-document.ts";
import { documentsIn } from "./formats/documents.ts";
import { defaultReadLimits, pastLimit, type ReadLimits } from "./limits.ts";
import type { Run } from "./model.ts";
import { refusal, tarRefusal } from "./refusal.ts";
import { parseCleanDocument } from "./text/clean-document.ts";
import { decode, uncompressed } from "./text/decode.ts";
import { type Found, findValues, onlyValue } from "./text/find-values.ts";
import { JsonParser } from "./text/json-parser.ts";
import { withoutTerminalCodes } from "./text/lines.ts";
import { textInLogRecords } from "./text/log-records.ts";
import { isTar, textInTar } from "./text/tar.ts";

export interface Reading {
  readonly runs: Run[];
  readonly warnings: string[];
}

/** A log shipper may wrap the records of a container runtime in its own. */
const MAX_RECORD_LAYERS = 2;

/** Finds every run in a file, however it was saved. Throws a `ReadError` if there is none. */
export function readRuns(bytes: Uint8Array, given: Partial<ReadLimits> = {}): Reading {
  const limits = {
    maxBytes: given.maxBytes ?? defaultReadLimits.maxBytes,
    maxDepth: given.maxDepth ?? defaultReadLimits.maxDepth,
    maxResults: given.maxResults ?? defaultReadLimits.maxResults,
  };
  const plain = uncompressed(bytes, limits);
  const document = parseCleanDocument(plain, limits);
  const clean = document && readingOf(onlyValue(document), limits);
  if (clean && clean.runs.length > 0) return clean;

  const parser = new JsonParser(limits);
  let text = isTar(plain) ? textInTar(plain, limits) : decode(plain);
  for (let layer = 0; ; layer++) {
    text = withoutTerminalCodes(text);
    const found = findValues(text, parser);
    const reading = readingOf(found, limits);
    if (reading.runs.length > 0) return reading;
    // A broken document may quote another run in some task's output. That is not the run that was meant.
    const inner =
      layer < MAX_RECORD_LAYERS && found.cutOff + found.damaged === 0 ? textInLogRecords(text, parser) : undefined;
    if (inner === undefined) throw isTar(plain) ? tarRefusal() : refusal(text, found);
    text = inner;
  }
}

function readingOf(found: Found, limits: ReadLimits): Reading {
  // Each playbook of one command prints a document that repeats those before it. The fullest copy is the run.
  const fullest = new Map<string, { run: Run; size: number; warnings: readonly string[] }>();
  for (const { document, warnings = [] } of documentsIn(found.values)) {
    const run = runOfDocument(document);
    const size = resultCount(run);
    if (size > limits.maxResults) throw pastLimit("maxResults", limits);
    const rival = fullest.get(run.identity);
    const lead = rival ? size - rival.size || run.plays.length - rival.run.plays.length : 1;
    if (lead > 0 || (lead === 0 && run.complete && !rival?.run.complete)) {
      fullest.set(run.identity, { run, size, warnings });
    }
  }
  const kept = [...fullest.values()];
  const warnings = new Set(kept.flatMap((copy) => copy.warnings));
  if (kept.some(({ size }) => size === 0)) {
    warnings.add("A run holds no results: no host matched, or no task ran. It says nothing about any host.");
  }
  if (kept.some(({ run }) => run.startedAt === null)) {
    warnings.add("A run holds no time in ISO 8601, as Ansible writes it, so it counts as having started just now.");
  }
  const unread = found.cutOff + found.damaged;
  if (unread > 0) warnings.add(`JSON documents or events that were cut off or damaged, and are left out: ${unread}.`);
  if (found.skippedLines > 0) warnings.add(`Lines of other text skipped inside the JSON: ${found.skippedLines}.`);
  return { runs: kept.map(({ run }) => run), warnings: [...warnings] };
}

export const resultCount = (run: Run): number =>
  run.plays.flatMap((play) => play.tasks).reduce((count, task) => count + task.results.length, 0);
