// Redacts what was worked out from runs that are gone, and so cannot be worked out again.
import { isObject, type Json, type JsonObject, objectOf, type Redactor } from "@driftsift/ansible";
import type { Fact } from "@driftsift/verdict";

/** Under these keys stand our own ids, digests and names. A pattern that matched one would lose a decision. */
const ours = new Set([
  ...["id", "key", "taskKey", "subject", "run", "fromRun", "through", "host", "hosts", "witness", "witnesses", "url"],
  ...["fingerprint", "fingerprints", "engine1Fingerprint", "partOf", "overruled", "evidence", "standing", "waiting"],
  ...["rule", "cause", "kind", "verdict", "origin", "aspect", "status", "condition", "scope", "pending", "events"],
  ...["by", "owner", "suspects", "cleared", "signature", "sketch", "hash", "own", "digest", "shownDigest", "strip"],
  ...["definition", "okOutput", "changedOutput", "brought", "undid", "steps", "recent", "commit", "playbook"],
]);
/** A rule names its values as it likes, so among them little is sure to be ours. */
const oursAmongValues = new Set(["aspect", "kind", "id"]);
const isTime = (text: string) => /^\d{4}-\d\d-\d\dT[\d:.]+Z$/.test(text);

/** As a run has it under that key, since the key decides what is secret. */
const underKey = (redactor: Redactor, key: string, value: Json) =>
  Object.values(objectOf(redactor.value({ [key]: value })))[0] ?? null;

/** A pattern may be anchored to a line's start, which a quote in a sentence, an argument and an address all hide. */
export function redactQuotes(text: string, redactor: Redactor): string {
  const unquoted = text
    .replace(/`([^`]+)`/g, (_, quote) => `\`${redactor.text(quote)}\``)
    .replace(/^([\w.-]+:(?!\/\/) ?)(.+)/gm, (_, name, value) => name + redactor.text(value));
  return redactor.text(unquoted);
}

export function redactFact<Each extends Partial<Fact>>(fact: Each, redactor: Redactor): Each {
  const key = fact.aspect === "line" ? "content" : (fact.name?.split(".").at(-1) ?? "text");
  const value = (text: string | null | undefined) => text && String(underKey(redactor, key, text));
  const plain = (text: string | undefined) => text && redactor.text(text);
  return {
    ...fact,
    thing: plain(fact.thing),
    name: plain(fact.name),
    expected: value(fact.expected),
    found: value(fact.found),
  };
}

function redactObject(object: JsonObject, redactor: Redactor, kept: ReadonlySet<string>): JsonObject {
  if ("aspect" in object && "found" in object) return redactFact(object, redactor);
  const entries = Object.entries(object).map(([key, value = null]) => {
    if (kept.has(key)) return [key, value];
    // The keys of a machine's targets are addresses.
    const name = key.includes(":") && isObject(value) && "seen" in value ? redactQuotes(key, redactor) : key;
    return [name, redactStored(value, redactor, key === "values" ? oursAmongValues : kept)];
  });
  const redacted: JsonObject = Object.fromEntries(entries);
  if (object.kind !== "text") return redacted;
  const { before = "", after = "" } = objectOf(
    underKey(redactor, "diff", { before: object.before, after: object.after }),
  );
  return { ...redacted, before, after };
}

export function redactStored<Value>(value: Value, redactor: Redactor, kept: ReadonlySet<string> = ours): Value {
  if (typeof value === "string") return (isTime(value) ? value : redactQuotes(value, redactor)) as Value;
  if (Array.isArray(value)) return value.map((each) => redactStored(each, redactor, kept)) as Value;
  return isObject(value as Json) ? (redactObject(value as JsonObject, redactor, kept) as Value) : value;
}
