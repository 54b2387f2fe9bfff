// The parts of an edit that a new value of some variable would give.
import { isDeepStrictEqual } from "node:util";
import { type Splice, spliced } from "../../checkout/edit.ts";
import type { Alignment, Placement } from "./alignment.ts";
import { type Carrier, carrierOf, plainValue } from "./carrier.ts";
import { allParts, type Loop, type Part, type Span } from "./template-tree.ts";

export interface CarriedValue {
  readonly path: string;
  readonly old: unknown;
  readonly value: unknown;
  readonly hasDefault: boolean;
  /** How often the template prints it. Any other mention would be moved by the new value too. */
  readonly uses: number;
  /** What the new value does to the rendered text. */
  readonly splices: readonly Splice[];
}

/** A stretch of the rendered text that one variable gave. */
interface Slot extends Span {
  readonly carrier: Carrier | undefined;
  /** A loop over a list also takes whole lines. */
  readonly isList: boolean;
}

const asPattern = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** For a loop that prints each item of a plain list once, on a line of its own. */
function listCarrier({ body, target, items, otherwise }: Loop): Carrier | undefined {
  const [lead, item, tail, ...rest] = body;
  const list = carrierOf(items);
  const isPlain = item?.kind === "output" && item.expression === target && rest.length + otherwise.length === 0;
  if (!isPlain || !list || /\|\s*(?!d(efault)?\b)\w/.test(items)) return undefined;
  if (lead?.kind !== "text" || tail?.kind !== "text" || !/^[^\n]*\n$/.test(lead.text + tail.text)) return undefined;
  const line = new RegExp(`${asPattern(lead.text)}([^\\n]+)${asPattern(tail.text)}`, "gy");
  return {
    ...list,
    valueFor(text) {
      const lines = [...text.matchAll(line)];
      return lines.map(([whole]) => whole).join("") === text
        ? lines.map(([, value = ""]) => plainValue(value))
        : undefined;
    },
  };
}

const carrierOfPart = (part: Part) =>
  part.kind === "for" ? listCarrier(part) : part.kind === "output" ? carrierOf(part.expression) : undefined;

function slotsIn({ placements, doubtful }: Alignment): Slot[] {
  const slots: Slot[] = [];
  let open: { loop: Loop; parent: string | undefined } | undefined;
  for (const { part, frame, from, to } of placements as Placement[]) {
    const loop =
      frame.owner?.kind === "for" && !frame.owner.body.some((each) => doubtful.has(each)) ? frame.owner : undefined;
    const list = loop && listCarrier(loop);
    const continues = list && open?.loop === loop && open.parent === frame.parent?.key;
    if (list) slots.push({ from: (continues ? slots.pop()?.from : from) ?? from, to, carrier: list, isList: true });
    else if (part.kind === "output") slots.push({ from, to, carrier: carrierOfPart(part), isList: false });
    open = list && { loop, parent: frame.parent?.key };
  }
  return slots;
}

/** How a hunk falls on the slots in its lines, if it leaves the text around them alone and can be read in one way only. */
function inSlots(rendered: string, hunk: Splice, slots: readonly Slot[]): Map<Slot, Splice> {
  const around = slots.find(
    ({ from, to, isList }) => from <= hunk.from && hunk.to <= to && (isList || rendered.slice(from, to).includes("\n")),
  );
  if (around) return new Map([[around, hunk]]);
  const touched = slots.filter(({ from, to, isList }) => !isList && from < hunk.to && to >= hunk.from);
  const spans = touched.map(({ from, to }) => ({ from: Math.max(from, hunk.from), to: Math.min(to, hunk.to) }));
  const between = [...spans, { from: hunk.to }].map(({ from }, index) =>
    rendered.slice(spans[index - 1]?.to ?? hunk.from, from),
  );
  const changed = (texts: readonly string[]) =>
    new Map(
      touched.flatMap((slot, index) => {
        const [span, text = ""] = [spans[index], texts[index]];
        return span && text !== rendered.slice(span.from, span.to) ? [[slot, { ...span, text }] as const] : [];
      }),
    );
  const readings = [true, false].map((shortest) => split(hunk.text, between, shortest));
  const [one, other] = readings;
  return one && isDeepStrictEqual(one, other) && !one.some((text) => text.includes("\n")) ? changed(one) : new Map();
}

/** The texts between these fixed ones, with each as short as it can be, or as long. */
function split(text: string, fixed: readonly string[], shortest: boolean): string[] | undefined {
  const [first = "", ...rest] = fixed;
  const last = rest.pop();
  if (last === undefined || !text.startsWith(first) || !text.slice(first.length).endsWith(last)) return undefined;
  let left = text.slice(first.length, text.length - last.length);
  const taken: string[] = [];
  for (const piece of shortest ? rest : rest.toReversed()) {
    const at = shortest ? left.indexOf(piece) : left.lastIndexOf(piece);
    if (at < 0) return undefined;
    const [before, after] = [left.slice(0, at), left.slice(at + piece.length)];
    taken.push(shortest ? before : after);
    left = shortest ? after : before;
  }
  return shortest ? [...taken, left] : [left, ...taken.reverse()];
}

/** Only variables whose every appearance in the text was edited to the same value. */
export function carriedValues(alignment: Alignment, hunks: readonly Splice[]): CarriedValue[] {
  const { rendered, template, doubtful } = alignment;
  const slots = slotsIn(alignment);
  const edits = new Map<Slot, Splice[]>();
  for (const hunk of hunks)
    for (const [slot, splice] of inSlots(rendered, hunk, slots)) edits.set(slot, [...(edits.get(slot) ?? []), splice]);

  const valueAt = (slot: Slot, splices: readonly Splice[]) => {
    const within = splices.map(({ from, to, text }) => ({ from: from - slot.from, to: to - slot.from, text }));
    return slot.carrier?.valueFor(spliced(rendered.slice(slot.from, slot.to), within));
  };
  const paths = new Set([...edits.keys()].flatMap(({ carrier }) => carrier?.path ?? []));
  return [...paths].flatMap((path) => {
    const own = slots.filter(({ carrier }) => carrier?.path === path);
    const parts = allParts(template.body).filter((part) => carrierOfPart(part)?.path === path);
    const [value, ...others] = own.map((slot) => valueAt(slot, edits.get(slot) ?? []));
    const old = own[0] && valueAt(own[0], []);
    // A comment behind a number is a change of the line, and no new number.
    const gainedWords = typeof old === "number" && typeof value === "string" && /\s/.test(value);
    const isAgreed = value !== undefined && others.every((other) => isDeepStrictEqual(other, value));
    if (!isAgreed || gainedWords || allParts(parts).some((part) => doubtful.has(part))) return [];
    const hasDefault = own.some(({ carrier }) => carrier?.hasDefault);
    return { path, old, value, hasDefault, uses: parts.length, splices: own.flatMap((slot) => edits.get(slot) ?? []) };
  });
}
