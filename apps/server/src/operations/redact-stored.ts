// Redacts what was worked out from runs that are gone, and so cannot be worked out again.
import { isObject, type Json, type JsonObject, objectOf, type Redactor } from "@driftsift/ansible";
import { type Engine1Evidence, type Fact, hashesIn, lineHash, type StoredEvidence } from "@driftsift/verdict";

/** Under these keys stand our own ids, digests and names. A pattern that matched one would lose a decision. */
const ours = new Set([
  ...["id", "key", "taskKey", "subject", "run", "fromRun", "through", "host", "hosts", "witness", "witnesses", "url"],
  ...["fingerprint", "fingerprints", "engine1Fingerprint", "partOf", "overruled", "evidence", "standing", "waiting"],
  ...["rule", "cause", "kind", "verdict", "origin", "aspect", "status", "condition", "scope", "pending"],
  ...["by", "owner", "suspects", "cleared", "signature", "digest", "shownDigest", "strip"],
  ...["definition", "okOutput", "changedOutput", "brought", "undid", "steps", "starts", "recent", "commit", "playbook"],
]);
const lineHashes = new Set(["sketch", "hash", "own", "takes", "gives"]);
/** A rule names its values as it likes, so among them little is sure to be ours. */
const oursAmongValues = new Set(["aspect", "kind", "id"]);
const isTime = (text: string) => /^\d{4}-\d\d-\d\dT[\d:.]+Z$/.test(text);

/** A shorter line is as likely to be some other value that happens to equal it. */
const shortestLineQuoted = 4;

/** What became of the lines of files. A pattern that spans lines cannot match one that is quoted alone. */
export class RedactedLines {
  readonly texts = new Map<string, string>();
  readonly hashes = new Map<string, string>();

  note(before: string, after: string): void {
    const redacted = after.split("\n");
    for (const [at, line] of before.split("\n").entries()) {
      const now = redacted[at] ?? line;
      if (now === line) continue;
      this.hashes.set(lineHash(line), lineHash(now));
      if (line.trim().length >= shortestLineQuoted) this.texts.set(line, now).set(line.trim(), now.trim());
    }
  }
}

export class StoredRedactor {
  readonly #redactor: Redactor;
  readonly #lines: RedactedLines;

  constructor(redactor: Redactor, lines = new RedactedLines()) {
    this.#redactor = redactor;
    this.#lines = lines;
  }

  learnFrom(evidence: Iterable<StoredEvidence | Engine1Evidence>): void {
    for (const { units } of evidence) {
      for (const diff of units.flatMap(({ diffs }) => diffs)) {
        if (diff.kind !== "text") continue;
        const { before, after } = this.#sides(diff.before, diff.after);
        this.#lines.note(diff.before, before);
        this.#lines.note(diff.after, after);
      }
    }
  }

  fact<Each extends Partial<Fact>>(fact: Each): Each {
    const key = fact.aspect === "line" ? "content" : (fact.name?.split(".").at(-1) ?? "text");
    const value = (text: string | null | undefined) =>
      text && String(this.#underKey(key, this.#lines.texts.get(text) ?? text));
    const plain = (text: string | undefined) => text && this.#redactor.text(text);
    return {
      ...fact,
      thing: plain(fact.thing),
      name: plain(fact.name),
      expected: value(fact.expected),
      found: value(fact.found),
    };
  }

  value<Value>(value: Value, kept: ReadonlySet<string> = ours): Value {
    if (typeof value === "string") return (isTime(value) ? value : this.#text(value)) as Value;
    if (Array.isArray(value)) return value.map((each) => this.value(each, kept)) as Value;
    return isObject(value as Json) ? (this.#object(value as JsonObject, kept) as Value) : value;
  }

  /** As a run has it under that key, since the key decides what is secret. */
  #underKey(key: string, value: Json): Json {
    return Object.values(objectOf(this.#redactor.value({ [key]: value })))[0] ?? null;
  }

  #sides(before: Json | undefined, after: Json | undefined) {
    const sides = objectOf(this.#underKey("diff", { before, after }));
    return { before: String(sides.before), after: String(sides.after) };
  }

  /** A pattern may be anchored to a line's start, which a quote in a sentence, an argument and an address all hide. */
  #text(text: string): string {
    const line = (quote: string) => this.#redactor.text(this.#lines.texts.get(quote) ?? quote);
    return line(
      text
        .replace(/`([^`]+)`/g, (_, quote) => `\`${line(quote)}\``)
        .replace(/^([\w.-]+:(?!\/\/) ?)(.+)/gm, (_, name, value) => name + this.#redactor.text(value)),
    );
  }

  #object(object: JsonObject, kept: ReadonlySet<string>): JsonObject {
    if ("aspect" in object && "found" in object) return this.fact(object);
    const entries = Object.entries(object).map(([key, value = null]) => {
      // So that the engine still knows a line when it next sees it.
      if (lineHashes.has(key) && kept === ours && typeof value === "string")
        return [
          key,
          hashesIn(value)
            .map((hash) => this.#lines.hashes.get(hash) ?? hash)
            .join(""),
        ];
      if (kept.has(key)) return [key, value];
      // The keys of a machine's targets are addresses.
      const name = key.includes(":") && isObject(value) && "seen" in value ? this.#text(key) : key;
      return [name, this.value(value, key === "values" ? oursAmongValues : kept)];
    });
    return { ...Object.fromEntries(entries), ...(object.kind === "text" && this.#sides(object.before, object.after)) };
  }
}
