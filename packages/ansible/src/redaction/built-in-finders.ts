import { findAssignments } from "./assignments.ts";
import type { Span } from "./markers.ts";
import { ANNOUNCING_WORDS, findNearbySecrets } from "./nearby-secrets.ts";
import { findPrivateKeys } from "./private-keys.ts";
import { NAME_HINTS } from "./secret-names.ts";
import { finderOf, SHAPES } from "./shapes/index.ts";
import { WordFinder } from "./word-finder.ts";

/** Adds the secrets that it finds. `hints` are the places of the words for which it was called. */
type Finder = (text: string, spans: Span[], hints: readonly number[], prose: boolean) => void;

/** How a shell and PowerShell go on with a command on the next line. */
const CONTINUATION = /(?:\\| `)\r?\n/g;

let finders: WordFinder<Finder> | undefined;

function allFinders(): WordFinder<Finder> {
  const hinted = (hints: readonly string[], finder: Finder) => hints.map((hint) => [hint, finder] as const);
  return new WordFinder([
    ...hinted(NAME_HINTS, (text, spans, _, prose) => findAssignments(text, spans, prose)),
    ...hinted(ANNOUNCING_WORDS, findNearbySecrets),
    ...hinted(["private key", "static key"], findPrivateKeys),
    ...SHAPES.flatMap((shape) => hinted(shape.hints, finderOf(shape))),
  ]);
}

/** What the built-in rules find in a text. For most texts none of them is tried. `prose` is for a task's name. */
export function findBuiltIn(text: string, prose: boolean): Span[] {
  finders ??= allFinders();
  const chosen = finders.find(text);
  const spans: Span[] = [];
  if (chosen.size === 0) return spans;
  const unbroken = text.replace(CONTINUATION, (found) => " ".repeat(found.length));
  const guesses: Span[] = [];
  for (const [finder, hints] of chosen) finder(unbroken, finder === findNearbySecrets ? guesses : spans, hints, prose);
  if (guesses.length === 0) return spans;
  // A guess gives way to a rule that knows where the secret begins and ends, so that it has one marker everywhere.
  const covered = new Uint8Array(text.length);
  for (const span of spans) covered.fill(1, ...span);
  return spans.concat(guesses.filter((guess) => !covered.subarray(...guess).includes(1)));
}
