import { commandsInLists, LIST_HINTS } from "./argument-lists.ts";
import { findAssignments } from "./assignments.ts";
import type { Span } from "./markers.ts";
import { ANNOUNCING_WORDS, findNearbySecrets } from "./nearby-secrets.ts";
import { findPrivateKeys } from "./private-keys.ts";
import { NAME_HINTS } from "./secret-names.ts";
import { finderOf, isGuess, SHAPES } from "./shapes/index.ts";
import { WordFinder } from "./word-finder.ts";

/** Adds the secrets that it finds. `hints` are the places of the words for which it was called. */
type Finder = (text: string, spans: Span[], hints: readonly number[], prose: boolean) => void;

/** How a shell and PowerShell go on with a command on the next line. */
const CONTINUATION = /(?:\\| `)\r?\n/g;

interface Rule {
  readonly hints: readonly string[];
  readonly find: Finder;
  /** It goes by how a word looks. It gives way to a rule that knows where the secret begins and ends. */
  readonly guesses?: boolean;
}

const RULES: readonly Rule[] = [
  { hints: NAME_HINTS, find: (text, spans, _, prose) => findAssignments(text, spans, prose) },
  { hints: ["private key", "static key"], find: findPrivateKeys },
  ...SHAPES.map((shape) => ({ hints: shape.hints, find: finderOf(shape), guesses: isGuess(shape) })),
  { hints: LIST_HINTS, find: findInLists, guesses: true },
  { hints: ANNOUNCING_WORDS, find: findNearbySecrets, guesses: true },
];

function findInLists(text: string, spans: Span[]): void {
  for (const { command, start } of commandsInLists(text))
    for (const [from, to] of findBuiltIn(command, false)) spans.push([start + from, start + to]);
}

/** Made at first use, since most commands redact nothing. */
let rulesByHint: WordFinder<Rule> | undefined;

/** What the built-in rules find in a text. For most texts none of them is tried. `prose` is for a task's name. */
export function findBuiltIn(text: string, prose: boolean): Span[] {
  rulesByHint ??= new WordFinder(RULES.flatMap((rule) => rule.hints.map((hint) => [hint, rule] as const)));
  const unbroken = text.replace(CONTINUATION, (found) => " ".repeat(found.length));
  const chosen = rulesByHint.find(unbroken);
  const spans: Span[] = [];
  if (chosen.size === 0) return spans;
  const guesses: Span[] = [];
  for (const [rule, hints] of chosen) rule.find(unbroken, rule.guesses ? guesses : spans, hints, prose);
  if (guesses.length === 0) return spans;
  const covered = new Uint8Array(text.length);
  for (const span of spans) covered.fill(1, ...span);
  return spans.concat(guesses.filter((guess) => !covered.subarray(...guess).includes(1)));
}
