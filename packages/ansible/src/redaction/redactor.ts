import { isObject, objectOf, objectsOf } from "../json-values.ts";
import type { Json, JsonObject, Play, Result, Run, TaskEntry } from "../model.ts";
import { isOrdinary, KnownSecrets } from "./known-secrets.ts";
import { LabelRedactor } from "./label-redactor.ts";
import { Markers, masked } from "./markers.ts";
import { TextRedactor } from "./text-redactor.ts";
import { isFieldName, ValueRedactor } from "./value-redactor.ts";
import { VaultValues } from "./vault-values.ts";

export interface Redactor {
  /** Changes the results' data in place, so the given run must not be used afterwards. */
  run(run: Run): Run;
  /** Returns a redacted copy. */
  value(value: Json): Json;
  text(text: string): string;
}

interface RedactorOptions {
  /** Keys the digests in markers. Runs can be compared only if they were redacted with the same key. */
  readonly key: string;
  readonly patterns?: readonly string[];
  readonly storeFileContents?: boolean;
  /**
   * The patterns that were in force when contents stopped being stored. A line is then hidden as they left it, and so gets
   * the same marker in a new run as in a stored one.
   */
  readonly patternsOfStoredContents?: readonly string[];
}

/** If the password is `postgres`, hiding the owner `postgres` would give it away, and hide what the task manages. */
const IDENTIFYING_KEY = /^(?:action|state|dest|path|src|owner|group|mode|(?:before|after)_header|ansible_loop_var)$/;
/** Verdicts do not compare these, so they can lose secrets that other results revealed without looking changed. */
const OUTPUT_KEYS = ["msg", "stdout", "stdout_lines", "stderr", "stderr_lines"] as const;

export function createRedactor(options: RedactorOptions): Redactor {
  const usual = redactorWith(options, undefined);
  function run(original: Run): Run {
    const { vaultValues: _, ...rest } = original;
    const vault = VaultValues.of(original);
    return (vault ? redactorWith(options, vault) : usual).run(rest);
  }
  return { ...usual, run };
}

function redactorWith(options: RedactorOptions, vault: VaultValues | undefined): Redactor {
  const { key, patterns = [], storeFileContents = true, patternsOfStoredContents } = options;
  const markers = new Markers(key);
  const texts = new TextRedactor(markers, patterns, vault);
  const asStored = patternsOfStoredContents && new TextRedactor(markers, patternsOfStoredContents, vault);
  const values = new ValueRedactor(markers, texts, storeFileContents, asStored);

  function removeKnown(value: Json, known: KnownSecrets, ordinaryToo = true): Json {
    if (typeof value === "string") {
      const text = markers.replace(value, known.find(masked(value), ordinaryToo));
      return text === value ? value : texts.redact(text, []);
    }
    if (Array.isArray(value)) return value.map((item) => removeKnown(item, known, ordinaryToo));
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, child]) => [
        isFieldName(name) ? name : removeKnown(name, known, false),
        removeKnown(child ?? null, known, ordinaryToo && !IDENTIFYING_KEY.test(name)),
      ]),
    );
  }

  /** Redacts one scope: what is recognised anywhere in it is removed everywhere in it. */
  function redactScope(value: Json, revealed?: Set<string>): Json {
    const redacted = values.redact(value);
    if (values.removed.length === 0) return redacted;
    const { removed } = values;
    values.removed = [];
    for (const secret of removed) if (secret.length >= 8 && !isOrdinary(secret)) revealed?.add(secret);
    const known = new KnownSecrets(removed);
    return known.isEmpty ? redacted : removeKnown(redacted, known);
  }

  function removeFromOutput(data: JsonObject, known: KnownSecrets): void {
    for (const unit of [data, ...objectsOf(data.results)]) {
      for (const name of OUTPUT_KEYS) if (unit[name]) unit[name] = removeKnown(unit[name], known);
    }
  }

  function run(original: Run): Run {
    const revealed = new Set<string>();
    const redacted = new Map<JsonObject, JsonObject>();
    const redactResult = (result: Result): Result => {
      const data = redacted.get(result.data) ?? objectOf(redactScope(result.data, revealed));
      redacted.set(result.data, data);
      const delegate = result.hints?.delegatedTo;
      const delegatedTo = delegate && vault ? markers.replace(delegate, vault.find(delegate)) : delegate;
      if (delegatedTo !== delegate) return { ...result, data, hints: { ...result.hints, delegatedTo } };
      return data === result.data ? result : { ...result, data };
    };
    const plays = original.plays.map((play) => ({
      ...play,
      tasks: play.tasks.map((task) => ({ ...task, results: task.results.map(redactResult) })),
    }));

    const known = new KnownSecrets(revealed);
    if (!known.isEmpty) for (const data of redacted.values()) removeFromOutput(data, known);
    const labels = new LabelRedactor(markers, texts, known);
    const heading = ({ name, path }: Play | TaskEntry) => ({
      name: labels.name(name),
      path: path && labels.name(path),
    });
    const finishTask = (task: TaskEntry): TaskEntry => ({
      ...task,
      ...heading(task),
      ...(task.hints && { hints: labels.hints(task.hints) }),
    });
    return {
      ...original,
      hints: labels.hints(original.hints),
      plays: plays.map((play) => ({ ...play, ...heading(play), tasks: play.tasks.map(finishTask) })),
      stats: Object.fromEntries(
        Object.entries(original.stats).map(([host, totals]) => [host, redactScope(totals ?? null)]),
      ),
    };
  }

  return { run, value: (value) => redactScope(structuredClone(value)), text: (text) => String(redactScope(text)) };
}
