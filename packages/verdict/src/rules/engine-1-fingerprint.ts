// Engine 1 hashed a phrase about the first difference. Mutes and corrections from its time hold those hashes, and the
// runs behind them may be pruned, so each change still gets one. This is a stored format: never reword it.
import type { Case } from "../evidence/case.ts";
import { editedLines } from "../evidence/edited-content.ts";
import type { Difference } from "../model.ts";
import { engine1Target } from "../modules/engine-1-target.ts";
import { deltaIn, type Unit, unitName } from "../observe/unit.ts";
import { digestOf } from "../text/hash.ts";
import { clip, withoutHost } from "../text/wording.ts";
import type { Ruling } from "./rule.ts";

function span(text: string | null | undefined): string {
  const flat = (text ?? "unset").slice(0, 400).replace(/\s+/g, " ").replaceAll("`", "'").trim();
  return flat ? `\`${clip(flat, 90)}\`` : "a blank line";
}

function ofLines({ tampering }: Case, { expected, found }: Difference): string {
  if (expected === found)
    return found === null
      ? "a line that this task had written is gone"
      : `it holds ${span(found)}, which Ansible did not write`;
  const [came, went] = [tampering?.cameWithStamps ?? tampering?.came ?? [], tampering?.went ?? []];
  const lines = (came.length ? came : went).slice(0, 200).map(({ text }) => text.slice(0, 2000));
  return `${came.length ? "+" : "-"}${lines.join("\n")}`;
}

function ofTampering(change: Case, differences: readonly Difference[], first: Difference): string {
  const { aspect, name, expected, found } = first;
  switch (aspect) {
    case "line":
      return ofLines(change, first);
    case "existence":
      if (name) return `${span(differences.map((each) => each.name).join(", "))} had been removed`;
      return found === "absent" ? "removed" : "removed or emptied";
    case "field": {
      const ofAccount = name !== "mode" && change.unit.diffs.fields.length === 0;
      return `its ${ofAccount ? name : span(name)} went from ${span(expected)} to ${span(found)}`;
    }
    case "revision":
      return `the checkout is at ${span(found?.slice(0, 10))}, not ${span(expected?.slice(0, 10))}`;
    case "running":
      return "it was not running";
    case "order":
      return "its lines or line endings are arranged differently";
    case "local-changes":
      return "the checkout has local modifications";
    default:
      return found ?? "";
  }
}

function ofRepair(unit: Unit): string | undefined {
  const pair = deltaIn(unit)?.pairs[0];
  const [field] = unit.diffs.fields;
  if (pair) return pair.before ? `+${pair.before.text}` : `-${pair.after?.text}`;
  return field && `its ${span(field.name)} went from ${span(field.after)} to ${span(field.before)}`;
}

function ofAllShown(unit: Unit): string {
  const { texts, fields, prepared } = unit.diffs;
  const lines = deltaIn(unit)
    ?.pairs.slice(0, 200)
    .map(({ before, after }) => (before ?? after)?.text.slice(0, 2000));
  const found = lines ?? texts.map(({ beforeDigest }) => beforeDigest);
  return [...found, ...fields.map(({ name, before }) => `${name}=${before}`), prepared?.slice(0, 2000)].join("\n");
}

function phraseOf(change: Case, { rule, differences = [] }: Ruling): string {
  const [first] = differences;
  if (rule === "line-lost-between-checks") return `-${editedLines(change).went[0]?.text}`;
  // Of a service, engine 1 read only whether systemd had found it running.
  const wasRead =
    change.unit.module.kind !== "services" ||
    (first?.aspect === "running" && change.unit.module.comparesExactly(change.unit));
  if (first && wasRead) return ofTampering(change, differences, first);
  return (rule === "same-request" ? ofRepair(change.unit) : undefined) ?? ofAllShown(change.unit);
}

export function engine1Fingerprint(change: Case, ruling: Ruling): string {
  const { unit, past } = change;
  const target = engine1Target(unit);
  const name =
    unit.item === undefined
      ? withoutHost(target?.addresses[0] ?? (unit.target ? "" : (past?.address ?? "")), unit.host)
      : unitName(unit, target);
  return digestOf(`${ruling.verdict}\n${name}\n${withoutHost(phraseOf(change, ruling), unit.host)}`);
}
