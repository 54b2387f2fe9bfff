import { hash } from "node:crypto";
import { isObject, objectOf } from "../json-values.ts";
import type { Json, JsonObject } from "../model.ts";
import { type ClassBeside, classesBeside } from "./classes-beside.ts";
import { generatedArguments, printedSecret, printsOnlySecrets } from "./commands-and-output.ts";
import { findComparedSecrets } from "./compared-secrets.ts";
import { isMarker, type Markers, masked } from "./markers.ts";
import { findInAuthFile, isSecretFile, pathsIn } from "./secret-files.ts";
import { coversStructure, isSecretValue, type NameClass, rememberedClass } from "./secret-names.ts";
import type { TextRedactor } from "./text-redactor.ts";
import type { VaultValues } from "./vault-values.ts";

/** What a key says about its value. */
interface KeyRule {
  readonly redactedKey: string;
  readonly nameClass: NameClass;
  readonly classBeside: ClassBeside | undefined;
  readonly holds: "hash" | "content" | "output" | "diff" | "condition" | "command" | "item" | "other";
}

const HASH_KEY = /^(?:checksum(?:_src|_dest)?|(?:remote_)?(?:md5|sha\d{1,3})(?:sum)?|remote_checksum)$/;
const CONTENT_KEY = /^(?:contents?|block|line|replace|xmlstring)$/;
const OUTPUT_KEY = /^stdout(?:_lines)?$/;
const DIFF_SIDES = ["before", "after"] as const;
const DIFF_TEXTS = [...DIFF_SIDES, "prepared"] as const;
const DIGEST_KEYS = { before: "before_digest", after: "after_digest" } as const;
const SHA1_OF_NOTHING = "da39a3ee5e6b4b0d3255bfef95601890afd80709";
const MAX_REMEMBERED = 50_000;

const isNamedPair = (value: Json): value is [string, string] =>
  Array.isArray(value) && value.length === 2 && value.every((part) => typeof part === "string");

/** Results are read by such keys, so no pattern or known secret may rename them. */
export const isFieldName = (key: string): boolean => /^[a-z_]*$/.test(key) && !/[a-z]{14}/.test(key);

/** Redacts a JSON value in place, by its keys, the files it is about, and patterns. */
export class ValueRedactor {
  /** The secrets found since the caller last emptied this. */
  removed: string[] = [];
  private readonly markers: Markers;
  private readonly texts: TextRedactor;
  private readonly storeFileContents: boolean;
  private readonly asStored: TextRedactor | undefined;
  private readonly rules = new Map<string, KeyRule>();

  constructor(markers: Markers, texts: TextRedactor, storeFileContents: boolean, asStored?: TextRedactor) {
    this.markers = markers;
    this.texts = texts;
    this.storeFileContents = storeFileContents;
    this.asStored = asStored;
  }

  /** `unit` is the result or loop item that the value belongs to. */
  redact(value: Json, nameClass: NameClass = "plain", unit: JsonObject = objectOf(value)): Json {
    if (typeof value === "string") {
      if (!isSecretValue(nameClass, value)) return this.texts.redact(value, this.removed);
      // A scheme or a back-reference is no secret, and without it the secret has the marker that it has elsewhere.
      return this.hideLines(value, this.removed, /^(?:(?:Bearer|Basic|Token) |\\1|\\g<\w+>)/i.exec(value)?.[0].length);
    }
    if (typeof value === "number") return this.redactNumber(value);
    if (Array.isArray(value)) return this.redactList(value, nameClass, unit);
    return isObject(value) ? this.redactObject(value, coversStructure(nameClass), unit) : value;
  }

  private redactNumber(value: number): Json {
    return this.texts.vault?.find(String(value)).length ? this.markers.of(String(value)) : value;
  }

  private redactList(list: Json[], nameClass: NameClass, unit: JsonObject): Json[] {
    if (list.length > 1 && list.every((item) => typeof item === "string")) {
      const isCommand = list === unit.cmd || list.some((item) => /^--?[a-z]/i.test(item));
      const lines = this.texts.redactJoined(list, "\n", this.removed);
      const parts = isCommand ? this.texts.redactJoined(lines, " ", this.removed) : lines;
      for (const [index, part] of parts.entries()) list[index] = part;
    }
    for (const [index, item] of list.entries()) {
      // A form's fields may be given as pairs.
      if (isNamedPair(item)) this.redactPair(item, unit);
      list[index] = this.redact(item, nameClass, isObject(item) && list === unit.results ? item : unit);
    }
    return list;
  }

  private redactPair(pair: [string, string], unit: JsonObject): void {
    pair[1] = String(this.redact(pair[1], rememberedClass(pair[0]), unit));
  }

  private redactObject(object: JsonObject, isSecret: boolean, outer: JsonObject): JsonObject {
    const unit = object.invocation ? object : outer;
    let hasSecretKey = false;
    for (const key in object) {
      const value = object[key];
      const rule = this.rules.get(key) ?? this.ruleFor(key);
      hasSecretKey ||= rule.redactedKey !== key;
      if (value === null || value === undefined || typeof value === "boolean") continue;
      let { nameClass } = rule;
      if (isSecret && nameClass !== "public") nameClass = "secret";
      else if (rule.classBeside) nameClass = rule.classBeside(object, unit) ?? nameClass;

      let redacted: Json;
      if (typeof value === "number") {
        const ownClass = isSecret ? rule.nameClass : nameClass;
        const isPin = coversStructure(ownClass) && value > 99 && isSecretValue(ownClass, String(value));
        redacted = isPin ? this.hideLines(String(value), this.removed) : this.redactNumber(value);
      } else if (rule.holds === "other") redacted = this.redact(value, nameClass, unit);
      else redacted = this.redactHeld(rule.holds, value, nameClass, object, unit);
      if (redacted !== value) object[key] = redacted;
    }
    if (!hasSecretKey) return object;
    return Object.fromEntries(
      Object.entries(object).map(([key, value]) => [this.texts.redact(key, this.removed), value]),
    );
  }

  private redactHeld(
    holds: KeyRule["holds"],
    value: Json,
    nameClass: NameClass,
    owner: JsonObject,
    unit: JsonObject,
  ): Json {
    if (holds === "hash" && typeof value === "string" && /^(?:\w{3,8}:)?[\da-f]{32,128}$/i.test(value)) {
      return this.keyedHash(value);
    }
    if (holds === "condition" && typeof value === "string") {
      return this.texts.redact(this.markers.replace(value, findComparedSecrets(masked(value))), this.removed);
    }
    // Two packages, such as `passwd` and `sudo`, are no setting and its value.
    if (holds === "item" && isNamedPair(value) && /^\w+[_.]|^password$/.test(value[0])) this.redactPair(value, unit);
    // Noting these is enough, since what is noted is then removed from the whole result.
    if (holds === "command") for (const word of generatedArguments(value)) this.removed.push(word);
    if (holds === "output" && value === unit.stdout) this.removed.push(...printedSecret(unit));
    if (holds === "diff") {
      if (typeof value === "string") return this.redactContent(value, pathsIn(unit));
      for (const diff of Array.isArray(value) ? value : [value]) if (isObject(diff)) this.redactDiff(diff, unit);
    } else if (holds === "output" && printsOnlySecrets(unit)) {
      const hide = (line: Json) => (typeof line === "string" ? this.hideLines(line, this.removed) : line);
      return Array.isArray(value) ? value.map(hide) : hide(value);
    } else if (holds === "content" && typeof value === "string" && !coversStructure(nameClass)) {
      const paths = pathsIn(unit, owner);
      const isSecret = isSecretFile(paths) || (owner.encoding === "base64" && this.hidesSecret(value));
      return this.redactContent(value, paths, isSecret);
    } else if (holds === "content" && typeof value === "object" && !this.storeFileContents) {
      return this.markers.of(JSON.stringify(value));
    }
    return this.redact(value, nameClass, unit);
  }

  private redactDiff(diff: JsonObject, unit: JsonObject): void {
    for (const side of DIFF_SIDES) {
      const text = diff[side];
      if (typeof text !== "string") continue;
      // From ansible-core 2.22. The line that shows it may be about to be hidden whole.
      if (text.includes("$REDACTED$")) diff.masked = true;
      diff[DIGEST_KEYS[side]] ??= this.keyedHash(hash("sha1", text));
    }
    if (!DIFF_TEXTS.some((side) => typeof diff[side] === "string")) return;
    const paths = pathsIn(unit, diff);
    const isSecret = isSecretFile(paths);
    if (this.texts.vault && this.storeFileContents && !isSecret) this.hideCounterparts(diff, this.texts.vault);
    for (const side of DIFF_TEXTS) {
      const text = diff[side];
      if (typeof text === "string" && text !== "") diff[side] = this.redactContent(text, paths, isSecret);
    }
  }

  private hideCounterparts(diff: JsonObject, vault: VaultValues): void {
    const { before, after } = diff;
    if (typeof before !== "string" || typeof after !== "string") return;
    diff.before = this.markers.replace(before, vault.counterpartsIn(before, after));
    diff.after = this.markers.replace(after, vault.counterpartsIn(after, before));
  }

  private redactContent(content: string, paths: readonly string[], isSecret = isSecretFile(paths)): string {
    const text = isSecret ? content : this.markers.replace(content, findInAuthFile(content, paths), this.removed);
    // Patterns run even if all is hidden, so that a secret in the file is also removed from the rest of the result.
    const redacted = this.texts.redact(text, this.removed, paths);
    if (!isSecret && this.storeFileContents) return redacted;
    const lines = isSecret ? text : (this.asStored?.redact(text, []) ?? text);
    return this.hideLines(lines, isSecret ? this.removed : undefined, 0, !this.storeFileContents);
  }

  private hidesSecret(base64: string): boolean {
    const text = Buffer.from(base64, "base64").toString();
    return this.texts.redact(text, this.removed) !== text;
  }

  /** One marker for each line. A key's armour and Ansible's placeholders say what is hidden, and stay. */
  private hideLines(text: string, removed: string[] | undefined, from = 0, armourToo = false): string {
    if (/^(?:VALUE_SPECIFIED_IN_NO_LOG_PARAMETER|NOT_LOGGING_PA[A-Z]+|\$REDACTED\$)$/.test(text)) return text;
    const hidden = text.slice(from).replace(/[^\r\n]+/g, (line) => {
      if (isMarker(line) || line.trim() === "" || (!armourToo && /^-----(?:BEGIN|END) [A-Z\d ]+-----$/.test(line)))
        return line;
      if (masked(line) === line) removed?.push(line);
      return this.markers.of(line);
    });
    return text.slice(0, from) + hidden;
  }

  private keyedHash(digest: string): string {
    return digest === SHA1_OF_NOTHING ? digest : this.markers.of(digest);
  }

  private ruleFor(key: string): KeyRule {
    const kinds = [
      ["hash", HASH_KEY],
      ["content", CONTENT_KEY],
      ["output", OUTPUT_KEY],
      ["diff", /^diff$/],
      ["condition", /^false_condition$/],
      ["item", /^item$/],
      ["command", /^(?:cmd|argv|_raw_params)$/],
    ] as const;
    const rule: KeyRule = {
      redactedKey: isFieldName(key) ? key : this.texts.redact(key, []),
      nameClass: rememberedClass(key),
      classBeside: classesBeside.get(key),
      holds: kinds.find(([, pattern]) => pattern.test(key))?.[0] ?? "other",
    };
    if (this.rules.size >= MAX_REMEMBERED) this.rules.clear();
    this.rules.set(key, rule);
    return rule;
  }
}
