import type { Json, JsonObject, Mode, Result, Status } from "@driftsift/ansible";
import { type Delta, deltaOf, linesOf } from "../text/lines.ts";
import { clip } from "../text/wording.ts";
import { type Asked, askedOf } from "./asked.ts";
import { type Diffs, diffsOf, nothing, sha1OfNothing, shortDigest, type TextDiff } from "./diffs.ts";
import { objectOf, stringOf, textOf } from "./json.ts";
import type { Module } from "./modules.ts";
import { type Target, targetOf } from "./target.ts";

/** A result, or one item of its loop: the thing that gets a verdict. */
export interface Unit {
  readonly host: string;
  readonly module: Module;
  readonly status: Status;
  readonly data: JsonObject;
  readonly args: JsonObject | null;
  readonly item: Json | undefined;
  readonly target: Target | null;
  readonly asked: Asked | null;
  readonly diffs: Diffs;
  /** The diff of the one file that it manages. */
  readonly text: TextDiff | null;
  /** For an owner of a whole file or a checkout: digests of what it wants there, and of what it found. */
  readonly wanted: string | null;
  readonly found: string | null;
  /** The mode that the result itself gives away. */
  readonly tell: Mode | null;
  /** Filled in when first needed. */
  delta: Delta | null;
  /** Its key in memory, once it has been placed. */
  slot: string | null;
}

/** `checkout` is the folder of the playbook, which requests name and which differs from job to job. */
export function unitsOf(result: Result, module: Module, checkout: string | null): Unit[] {
  const { results } = result.data;
  // yum and dnf put strings in `results`, and some modules put their own objects there.
  const items = Array.isArray(results) && !result.data.invocation ? results.map(objectOf) : [];
  if (items.length === 0 || !items.every((item) => item && isLoopItem(item))) {
    return [unitOf(result.host, module, result.status, result.data, checkout)];
  }
  return items.flatMap((item) => (item ? [unitOf(result.host, module, statusOf(item), item, checkout)] : []));
}

const isLoopItem = (item: JsonObject) =>
  "ansible_loop_var" in item || "item" in item || "_ansible_item_label" in item || "censored" in item;

function statusOf(item: JsonObject): Status {
  if (item.unreachable) return "unreachable";
  if (item.failed) return "failed";
  if (item.skipped) return "skipped";
  return item.changed ? "changed" : "ok";
}

/** `script` and `unarchive` call it a skip when their `creates` is satisfied. That is a look at the host. */
const guardHeld = /matching (creates|removes) option|^skipped, since /;

function unitOf(host: string, module: Module, given: Status, data: JsonObject, checkout: string | null): Unit {
  const held = given === "skipped" && guardHeld.test(stringOf(data.msg) ?? stringOf(data.stdout) ?? "");
  const status = held ? "ok" : given;
  const invocation = objectOf(data.invocation);
  const args = invocation && (objectOf(invocation.module_args) ?? invocation);
  const diffs = diffsOf(data.diff);
  const text = diffs.texts.length === 1 && !copiesFolder(module, data, args) ? (diffs.texts[0] ?? null) : null;
  const loopVariable = stringOf(data.ansible_loop_var);
  const [wanted, found] = contentOf(module, status, data, text);
  return {
    host,
    module,
    status,
    data,
    args,
    item:
      data._ansible_item_label ?? (loopVariable && Object.hasOwn(data, loopVariable) ? data[loopVariable] : data.item),
    target: targetOf(module, data, args, diffs),
    asked:
      module.family === "stateless" || module.family === "probe" || held
        ? null
        : portable(askedOf(module, data, args), checkout),
    diffs,
    text,
    wanted,
    found,
    tell: tellOf(module, status, data),
    delta: null,
    slot: null,
  };
}

function portable(asked: Asked | null, checkout: string | null): Asked | null {
  if (!checkout || !asked?.lines.includes(checkout)) return asked;
  return { lines: asked.lines.replaceAll(checkout, "(checkout)"), shape: asked.shape };
}

function copiesFolder(module: Module, data: JsonObject, args: JsonObject | null): boolean {
  if (module.name !== "copy" || data.checksum) return false;
  return Boolean(data.dest) || Boolean(stringOf(args?.src)?.endsWith("/"));
}

function contentOf(
  module: Module,
  status: Status,
  data: JsonObject,
  text: TextDiff | null,
): [wanted: string | null, found: string | null] {
  if (module.name === "git" && data.after) return [shortDigest(data.after), shortDigest(data.before) ?? nothing];
  if (module.family !== "whole") return [null, null];
  if ("checksum_src" in data) {
    const fetched = shortDigest(data.checksum_src);
    const present = shortDigest(data.checksum_dest);
    if (status !== "changed") return [present, present];
    // A dry run sends HEAD, and so downloads nothing. A download that only fixes attributes has neither checksum.
    return [fetched === nothing ? null : fetched, present ?? (fetched ? nothing : null)];
  }
  const wanted = shortDigest(data.checksum) ?? text?.afterDigest ?? null;
  const attributesOnly = "path" in data && !("md5sum" in data);
  return [wanted, text?.beforeDigest ?? (attributesOnly ? wanted : null)];
}

const checkMessage = /check[ _]mode|^Would (not run|have)/i;

function tellOf(module: Module, status: Status, data: JsonObject): Mode | null {
  const message = stringOf(data.msg);
  if (message && status !== "failed" && module.family !== "stateless" && checkMessage.test(message.slice(0, 300))) {
    return "check";
  }
  if (data.censored) return module.family === "command" && status === "changed" ? "apply" : null;
  if (module.family === "command") return data.start || message?.startsWith("Did not run") ? "apply" : null;
  if (status !== "changed") return null;
  if (module.name === "copy" || module.name === "template") {
    if ("md5sum" in data) return "apply";
    return data.checksum || data.dest ? null : "check";
  }
  if (module.name === "get_url" && data.checksum_src) {
    return data.checksum_src === sha1OfNothing && !("md5sum" in data) ? "check" : "apply";
  }
  if (module.name === "unarchive" && data.extract_results) return "apply";
  if (module.name === "pip")
    return data.cmd ? (/ (list|freeze)\b/.test(textOf(data.cmd)) ? "check" : "apply") : "check";
  if (module.name === "apt" && data.stdout) return /^(Inst|Remv) /m.test(textOf(data.stdout)) ? "check" : "apply";
  return null;
}

/** The lines that its diff changes. */
export function deltaIn(unit: Unit): Delta | null {
  if (!unit.text) return null;
  unit.delta ??= deltaOf(linesOf(unit.text.before), linesOf(unit.text.after));
  return unit.delta;
}

export function labelOf(unit: Unit): string | null {
  return unit.item === undefined ? null : clip(textOf(unit.item), 200);
}
