// The smallest stretch of a template that gave some whole lines, and that tags can be put around.
import type { Alignment, Frame } from "./alignment.ts";
import { jinjaString } from "./host-test.ts";
import { breaksAtEnd, endingOf } from "./last-breaks.ts";
import type { Span } from "./template-tree.ts";

export interface Region {
  readonly source: Span;
  readonly rendered: Span;
  readonly frame: Frame;
  /** Which turn of the template's loops it is. */
  readonly guards: readonly string[];
}

/** A place where a line starts in the template and in the rendered text alike. */
interface Cut {
  readonly source: number;
  readonly rendered: number;
  readonly frame: Frame;
}

function cutsIn({ template, rendered, placements }: Alignment): Cut[] {
  const { source, raw } = template;
  const root = { key: "", start: 0 };
  const startsLine = (text: string, at: number) => at === 0 || text[at - 1] === "\n";
  const cuts: Cut[] = [{ source: 0, rendered: 0, frame: root }];
  for (const { part, frame, from, to } of placements) {
    if (part.kind !== "text") continue;
    // Counted by line breaks, since a marker is of another length than what it stands for.
    const places = [{ source: part.from, rendered: from }];
    for (let at = part.text.indexOf("\n"); at >= 0; at = part.text.indexOf("\n", at + 1)) {
      const next = rendered.indexOf("\n", places.at(-1)?.rendered) + 1;
      if (next > 0 && next <= to) places.push({ source: part.from + at + 1, rendered: next });
    }
    for (const place of places) {
      const isRaw = raw.some((span) => span.from < place.source && place.source < span.to);
      if (startsLine(rendered, place.rendered) && !isRaw) cuts.push({ ...place, frame });
    }
    // A value without a line break, such as a mode, ends inside the branch that gives it.
    if (to === rendered.length && !source.includes("\n") && raw.length === 0)
      cuts.push({ source: part.to, rendered: to, frame });
  }
  const lastBreaks = source.length - breaksAtEnd(source);
  const beforeThem = cuts.filter((cut) => cut.source < lastBreaks || lastBreaks === source.length || cut.source === 0);
  return [...beforeThem, { source: source.length, rendered: rendered.length, frame: root }];
}

const framesAround = (frame: Frame): Frame[] => [frame, ...(frame.parent ? framesAround(frame.parent) : [])];

/** A condition that holds in this turn of a loop alone: a value that it prints, or else its number. */
function guardOfTurn(
  { placements, rendered, doubtful }: Alignment,
  turn: Frame,
  inner: readonly Frame[],
): string | undefined {
  const loop = turn.owner;
  if (loop?.kind !== "for") return undefined;
  const textOf = ({ from, to }: Span) => rendered.slice(from, to);
  const turnOf = (frame: Frame) => framesAround(frame).find(({ owner }) => owner === loop);
  const ofLoop = placements.filter(({ frame }) => turnOf(frame)?.parent?.key === turn.parent?.key);
  const names = loop.target.match(/\w+/g) ?? [];
  for (const own of ofLoop) {
    const { part } = own;
    const expression = part.kind === "output" ? part.expression : null;
    const isOfItem = /^\w+(\.\w+)*$/.test(expression ?? "") && names.some((name) => name === expression?.split(".")[0]);
    if (!isOfItem || doubtful.has(part) || !inner.some(({ key }) => key === own.frame.key)) continue;
    const isUnique = ofLoop.every((other) => other === own || other.part !== part || textOf(other) !== textOf(own));
    if (isUnique && /^[\w./:@-]+$/.test(textOf(own)) && !textOf(own).includes("redacted"))
      return `${expression} | string == ${jinjaString(textOf(own))}`;
  }
  // `loop` means the innermost one, and a turn that prints nothing cannot be counted.
  const printed = loop.body.find((part) => part.kind === "text" && part.text.includes("\n") && !doubtful.has(part));
  if (!printed || inner.some((frame) => frame !== turn && frame.owner?.kind === "for")) return undefined;
  return `loop.index == ${ofLoop.filter(({ part, frame }) => part === printed && frame.start <= turn.start).length}`;
}

/** Undefined if some loop around it has turns that cannot be told apart. */
function guardsOf(alignment: Alignment, frame: Frame): string[] | undefined {
  const frames = framesAround(frame);
  const guards = frames.flatMap((each, depth) =>
    each.owner?.kind === "for" ? [guardOfTurn(alignment, each, frames.slice(0, depth + 1))] : [],
  );
  return guards.every((guard) => guard !== undefined) ? guards.reverse() : undefined;
}

/** Those around the lines, the best first. `isOwn` tells the branches that are this host's already. */
export function* regionsAround(alignment: Alignment, lines: Span, isOwn: (frame: Frame) => boolean): Generator<Region> {
  const { source } = alignment.template;
  const ending = endingOf(alignment.template);
  const isPadded = alignment.placements.at(-1)?.to !== alignment.rendered.length;
  const canBeAddedTo = ending === "exact" || (ending === "trimmed" && !isPadded);
  const byFrame = new Map<string, { start?: Cut; end?: Cut }>();
  for (const cut of cutsIn(alignment)) {
    const ends = byFrame.get(cut.frame.key) ?? {};
    byFrame.set(cut.frame.key, ends);
    const canStart = cut.source < source.length || canBeAddedTo;
    if (cut.rendered <= lines.from && canStart) Object.assign(ends, { start: cut, end: undefined });
    if (cut.rendered >= lines.to) ends.end ??= cut;
  }
  const found = [...byFrame.values()].flatMap(({ start, end }) =>
    start && end ? { start, end, frame: start.frame } : [],
  );
  const depthOf = (frame: Frame) => framesAround(frame).length;
  const ranks = ({ start, end, frame }: (typeof found)[number]) => [
    end.rendered - start.rendered,
    Number(!isOwn(frame)),
    end.source - start.source,
    depthOf(frame),
  ];
  found.sort(
    (one, other) =>
      ranks(one)
        .map((rank, index) => rank - (ranks(other)[index] ?? 0))
        .find(Boolean) ?? 0,
  );
  for (const { start, end, frame } of found) {
    const guards = guardsOf(alignment, frame);
    if (guards)
      yield {
        source: { from: start.source, to: end.source },
        rendered: { from: start.rendered, to: end.rendered },
        frame,
        guards,
      };
  }
}
