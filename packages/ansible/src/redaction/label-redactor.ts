import type { RunHints, TaskHints } from "../model.ts";
import { findComparedSecrets } from "./compared-secrets.ts";
import type { KnownSecrets } from "./known-secrets.ts";
import { isMarker, type Markers, masked } from "./markers.ts";
import type { TextRedactor } from "./text-redactor.ts";

/** The reader allows these only a few fixed words, which a project's pattern must not spoil. */
const FIXED_HINTS = new Set(["mode", "roleOrigin"]);
const EXPRESSION_HINTS = new Set(["when", "loop"]);

/** Redacts what a playbook says about its plays and tasks, once the run's results have revealed their secrets. */
export class LabelRedactor {
  private readonly markers: Markers;
  private readonly texts: TextRedactor;
  private readonly known: KnownSecrets;
  /** A task's entry may be repeated for every host. */
  private readonly names = new Map<string, string>();

  constructor(markers: Markers, texts: TextRedactor, known: KnownSecrets) {
    this.markers = markers;
    this.texts = texts;
    this.known = known;
  }

  name(text: string): string {
    let redacted = this.names.get(text);
    if (redacted === undefined) {
      redacted = this.texts.redactName(this.markers.replace(text, this.known.find(masked(text), false)));
      this.names.set(text, redacted);
    }
    return redacted;
  }

  hints<Hints extends RunHints | TaskHints>(hints: Hints): Hints {
    const entries = Object.entries(hints).map(([key, hint]) => {
      if (FIXED_HINTS.has(key) || typeof hint === "boolean") return [key, hint];
      return [key, Array.isArray(hint) ? hint.map((text) => this.hint(key, text)) : this.hint(key, hint)];
    });
    return Object.fromEntries(entries);
  }

  private hint(key: string, text: string): string {
    // Without a key, guesses at a password that is written in the arguments could be tried against the digest.
    if (key === "argumentsDigest") return isMarker(text) ? text : this.markers.of(text);
    if (!EXPRESSION_HINTS.has(key)) return this.name(text);
    return this.name(this.markers.replace(text, findComparedSecrets(masked(text))));
  }
}
