import {
  isObject,
  type Json,
  type JsonObject,
  type Mode,
  objectOf,
  type Result,
  type Status,
} from "@driftsift/ansible";
import type { Asked } from "../modules/asked.ts";
import { diffsOf, type TextDiff } from "../modules/diffs.ts";
import type { Module, Output } from "../modules/module.ts";
import type { Target } from "../modules/target.ts";
import { stringOf, textOf } from "../modules/values.ts";
import { lineHash } from "../text/hash.ts";
import { type Delta, deltaOf, linesOf } from "../text/lines.ts";
import { clip, withoutHost } from "../text/wording.ts";

/** A result, or one item of its loop: the thing that gets a verdict. */
export interface Unit extends Output {
  readonly host: string;
  readonly module: Module;
  readonly item: Json | undefined;
  readonly target: Target | null;
  readonly asked: Asked | null;
  /** The diff of the one file that it manages. */
  readonly text: TextDiff | null;
  /** For an owner of a whole file or a checkout: digests of what it wants there, and of what it found. */
  readonly wanted: string | null;
  readonly found: string | null;
  readonly modeShown: Mode | null;
  /** Filled in when first needed. */
  delta: Delta | null;
}

const isLoopItem = (item: Json): item is JsonObject =>
  isObject(item) &&
  ("ansible_loop_var" in item || "item" in item || "_ansible_item_label" in item || "censored" in item);

/** `checkout` is the folder of the playbook, which requests name and which differs from job to job. */
export function unitsOf({ host, status, data }: Result, module: Module, checkout: string | null): Unit[] {
  const { results } = data;
  // Some modules put strings or objects of their own in `results`.
  if (Array.isArray(results) && results.length > 0 && !data.invocation && results.every(isLoopItem))
    return results.map((item) => unitOf(host, module, statusOf(item), item, checkout));
  return [unitOf(host, module, status, data, checkout)];
}

function statusOf(item: JsonObject): Status {
  if (item.unreachable) return "unreachable";
  if (item.failed) return "failed";
  if (item.skipped) return "skipped";
  return item.changed ? "changed" : "ok";
}

/** Some modules call it a skip when their `creates` is satisfied. That is a look at the host. */
const guardHeld = /matching (creates|removes) option|^skipped, since /;

function unitOf(host: string, module: Module, given: Status, data: JsonObject, checkout: string | null): Unit {
  const held = given === "skipped" && guardHeld.test(stringOf(data.msg) ?? stringOf(data.stdout) ?? "");
  const status = held ? "ok" : given;
  const { invocation } = data;
  const args = isObject(invocation) ? (isObject(invocation.module_args) ? invocation.module_args : invocation) : null;
  const diffs = module.readDiffs(diffsOf(data.diff, (args ?? data).state === "absent"));
  const output = { status, data, args, diffs };
  const text = diffs.texts.length === 1 && !module.writesManyFiles(output) ? (diffs.texts[0] ?? null) : null;
  const content = module.content(output, text);
  const loopVariable = stringOf(data.ansible_loop_var);
  return {
    host,
    module,
    status,
    data,
    args,
    diffs,
    item:
      data._ansible_item_label ?? (loopVariable && Object.hasOwn(data, loopVariable) ? data[loopVariable] : data.item),
    target: module.target(output, module),
    asked: held ? null : portable(module.asked(output), checkout),
    text,
    wanted: content?.wanted ?? null,
    found: content?.found ?? null,
    modeShown: modeShownBy(module, output),
    delta: null,
  };
}

function portable(asked: Asked | null, checkout: string | null): Asked | null {
  if (!checkout || !asked?.lines.includes(checkout)) return asked;
  return { lines: asked.lines.replaceAll(checkout, "(checkout)"), shape: asked.shape };
}

const checkMessage = /check[ _]mode|^Would (not run|have)/i;

function modeShownBy(module: Module, output: Output): Mode | null {
  const { status, data } = output;
  // The message of a failure, or of a task that prints, may say anything.
  const message = status === "failed" || module.kind === "controller" ? null : stringOf(data.msg);
  if (message && checkMessage.test(message.slice(0, 300))) return "check";
  return data.censored && module.kind !== "commands" ? null : module.modeShown(output);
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

/** Names a unit by what it manages, the same on every host. */
export function unitName(unit: Unit, target = unit.target): string {
  const item = objectOf(unit.item);
  const label = () => textOf(item.key ?? item.name ?? item.option ?? item.regexp ?? item.path ?? unit.item ?? "");
  if (!target) return withoutHost(unit.item === undefined ? (unit.asked?.lines ?? "") : label(), unit.host);
  const part = target.part ?? (unit.module.kind === "lines" ? label() : "");
  return withoutHost(`${target.addresses[0]} ${part}`, unit.host);
}

/** A hash of what a command printed, where it ran. */
export function printedBy({ module, data, modeShown }: Unit): string | undefined {
  if (module.kind !== "commands" || modeShown === "check" || !data.start) return undefined;
  return lineHash(`${data.rc} ${stringOf(data.stdout)?.slice(0, 2000) ?? ""}`);
}

/** The digest of what it found in its file. */
export const contentFound = (unit: Unit) => unit.found ?? unit.text?.beforeDigest;

/** What it asks for lies in files or on servers that its arguments only name. */
export const readsElsewhere = (unit: Unit) => unit.module.readsElsewhere && !unit.module.requestIsInline(unit);

/** Known to report ok once the host matches. */
export const settles = (unit: Unit) => unit.module.comparesFirst && !unit.module.actsEveryTime(unit);

/** It reports a file's mode, owner and kind in the words of every module that writes one. */
export const reportsAttributes = ({ module }: Unit) => module.kind === "whole-file" || module.kind === "path";

/** A check let a command through its condition, and then skipped it. */
export const wouldHaveRun = ({ status, module, modeShown }: Unit) =>
  status === "skipped" && module.kind === "commands" && modeShown === "check";
