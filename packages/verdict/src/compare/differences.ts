import { stampsIn } from "../text/clock.ts";
import { firstWord, linesOf } from "../text/lines.ts";
import { fits, type Mask } from "../text/spans.ts";
import { clip, withoutHost } from "../text/wording.ts";
import { haveSameContents, type Pair, type Placed } from "./pairs.ts";
import type { ShownText } from "./requests.ts";

const most = { lines: 100, characters: 500 };

export interface RequestDifference {
  readonly kind: "lines" | "contents" | "order" | "moving" | "only-left" | "only-right";
  readonly playbook: string;
  readonly task: string;
  readonly source: string | null;
  readonly target: string | null;
  readonly hostCounts: { readonly left: number; readonly right: number };
  readonly lines: readonly { readonly side: "left" | "right"; readonly text: string; readonly hostCount: number }[];
  readonly linesLeftOut: number;
  readonly perHost: boolean;
}

interface Reading {
  /** Of both sides, with and without their domains. */
  readonly hostNames: ReadonlySet<string>;
  readonly masks: readonly Mask[];
  /** Undefined where the files are not to be read. */
  readonly texts: ReadonlyMap<string, ShownText> | undefined;
}

/** The lines that one side asks for. */
interface Asking {
  /** By the line without host names, and which of its repeats it is: how one host has it, and which hosts do. */
  readonly lines: Map<string, { readonly text: string; readonly nth: number; readonly hosts: Set<string> }>;
  readonly hostCount: number;
  readonly asWritten: Set<string>;
  /** Each file as a whole, without host names and noise. */
  readonly files: Set<string>;
}

function askingOf(placed: Placed, { hostNames, masks, texts }: Reading): Asking {
  const asking: Asking = { lines: new Map(), hostCount: hostCountOf(placed), asWritten: new Set(), files: new Set() };
  const isSteady = (line: string) => !masks.some((mask) => fits(line, mask));
  for (const { asked, digest, hosts } of placed.unit.variants.values()) {
    const shown = digest === undefined ? undefined : texts?.get(digest);
    const inFile = shown ? linesOf(shown.text).filter((line) => isSteady(line) && !isStamped(line, shown.at)) : [];
    // A file that several hosts share cannot hold the name of each.
    const [host = ""] = hosts.length === 1 ? hosts : [];
    const general = (line: string) =>
      withoutHost(
        line.replace(/[A-Za-z0-9][\w.-]*/g, (word) => (hostNames.has(word) ? "{host}" : word)),
        host,
      );
    asking.files.add(inFile.map(general).join("\n"));
    // `enabled = true` may stand in two sections on one side, and in three on the other.
    const counts = new Map<string, number>();
    for (const text of [...asked.filter(isSteady), ...inFile]) {
      const nth = (counts.get(text) ?? 0) + 1;
      counts.set(text, nth);
      const key = `${nth} ${general(text)}`;
      const line = asking.lines.get(key) ?? { text, nth, hosts: new Set<string>() };
      asking.lines.set(key, line);
      asking.asWritten.add(`${nth} ${text}`);
      for (const each of hosts) line.hosts.add(each);
    }
  }
  return asking;
}

const isStamped = (line: string, at: string) => /\d\d/.test(line) && stampsIn("", line, at).length > 0;

const hostCountOf = (placed: Placed | undefined) =>
  [...(placed?.unit.variants.values() ?? [])].reduce((sum, { hosts }) => sum + hosts.length, 0);

function onlyIn(side: "left" | "right", own: Asking, other: Asking): RequestDifference["lines"] {
  return [...own.lines]
    .filter(
      ([key, { text, nth }]) => text.trim() !== "" && !other.lines.has(key) && !other.asWritten.has(`${nth} ${text}`),
    )
    .map(([, { text, hosts }]) => ({ side, text: clip(text, most.characters), hostCount: hosts.size }));
}

/** Where only some of a side's hosts differ, the line that the others share with the other side. */
function counterparts(
  side: "left" | "right",
  own: Asking,
  other: Asking,
  differing: RequestDifference["lines"],
): RequestDifference["lines"] {
  const starts = (which: string) => new Set(differing.flatMap((line) => (line.side === which ? firstWord(line) : [])));
  const [ownStarts, otherStarts] = [starts(side), starts(side === "left" ? "right" : "left")];
  return [...own.lines].flatMap(([general, { text, hosts }]) => {
    const start = firstWord({ text });
    const sharing = other.lines.get(general)?.hosts.size ?? other.hostCount;
    const isReplaced = start !== "" && otherStarts.has(start) && !ownStarts.has(start) && sharing < other.hostCount;
    return isReplaced ? { side, text: clip(text, most.characters), hostCount: hosts.size } : [];
  });
}

function linesThatDiffer(left: Asking, right: Asking): RequestDifference["lines"] {
  // A side that does not show its arguments asks for nothing that can be held against the other.
  if (left.lines.size === 0 || right.lines.size === 0) return [];
  const [onlyLeft, onlyRight] = [onlyIn("left", left, right), onlyIn("right", right, left)];
  const all = [...onlyLeft, ...onlyRight];
  return [
    ...onlyLeft,
    ...counterparts("left", left, right, all),
    ...onlyRight,
    ...counterparts("right", right, left, all),
  ];
}

/** Lines that start alike stand together, and those that most hosts have come first. */
function inOrder(lines: RequestDifference["lines"]): RequestDifference["lines"] {
  const groups = new Map<string, RequestDifference["lines"][number][]>();
  for (const line of lines) groups.get(firstWord(line))?.push(line) ?? groups.set(firstWord(line), [line]);
  const weight = (group: RequestDifference["lines"]) =>
    group.reduce((top, { hostCount }) => Math.max(top, hostCount), 0);
  return [...groups.values()].sort((a, b) => weight(b) - weight(a)).flat();
}

function differenceIn(left: Placed, right: Placed, known: Omit<Reading, "masks">) {
  const variants = [...left.unit.variants.values(), ...right.unit.variants.values()];
  const differs = !haveSameContents(left, right);
  const isShown = variants.every(({ digest }) => digest !== undefined && known.texts?.has(digest));
  const masks = [...left.unit.masks.values(), ...right.unit.masks.values()];
  const reading = { hostNames: known.hostNames, masks, texts: differs && isShown ? known.texts : undefined };
  const [own, other] = [askingOf(left, reading), askingOf(right, reading)];
  const lines = linesThatDiffer(own, other);
  if (differs && !isShown) {
    const moves = left.unit.contentMoves || right.unit.contentMoves;
    return { kind: moves ? "moving" : "contents", lines } as const;
  }
  if (lines.length > 0) return { kind: "lines", lines } as const;
  const sorted = (file: string) => file.split("\n").sort().join("\n");
  const othersSorted = new Set([...other.files].map(sorted));
  const isReordered =
    ![...own.files].some((file) => other.files.has(file)) &&
    [...own.files].some((file) => othersSorted.has(sorted(file)));
  return isReordered && !left.task.shuffles && !right.task.shuffles ? ({ kind: "order", lines } as const) : null;
}

/** Its arguments say which thing it is, where several items of a loop share one file. */
function alone(side: "left" | "right", placed: Placed, hostNames: ReadonlySet<string>) {
  const { lines } = askingOf(placed, { hostNames, masks: [...placed.unit.masks.values()], texts: undefined });
  return {
    kind: `only-${side}`,
    lines: [...lines.values()].map(({ text, hosts }) => ({
      side,
      text: clip(text, most.characters),
      hostCount: hosts.size,
    })),
  } as const;
}

const kindsInOrder: readonly RequestDifference["kind"][] = [
  "lines",
  "only-left",
  "only-right",
  "contents",
  "order",
  "moving",
];

/** `texts` are the files that diffs have shown, by digest. */
export function differencesIn(
  pairs: readonly Pair[],
  hosts: readonly string[],
  texts: ReadonlyMap<string, ShownText>,
): RequestDifference[] {
  const hostNames = new Set(hosts.flatMap((host) => [host, /^\d/.test(host) ? host : (host.split(".")[0] ?? host)]));
  const differences = pairs.flatMap(({ left, right }): RequestDifference[] => {
    const placed = left ?? right;
    if (!placed) return [];
    const found =
      left && right
        ? differenceIn(left, right, { hostNames, texts })
        : alone(left ? "left" : "right", placed, hostNames);
    if (!found) return [];
    const { playbook, name, file, line } = placed.task;
    const hostCounts = { left: hostCountOf(left), right: hostCountOf(right) };
    const isOwn = found.lines.length > 0 && found.lines.every(({ hostCount }) => hostCount === 1);
    return [
      {
        kind: found.kind,
        playbook,
        task: name,
        source: file && `${file}:${line}`,
        target: placed.unit.target,
        hostCounts,
        lines: inOrder(found.lines).slice(0, most.lines),
        linesLeftOut: Math.max(0, found.lines.length - most.lines),
        perHost: isOwn && found.lines.length === hostCounts.left + hostCounts.right && found.lines.length > 2,
      },
    ];
  });
  const rank = ({ kind, perHost }: RequestDifference) => (perHost ? kindsInOrder.length : kindsInOrder.indexOf(kind));
  return differences.sort((a, b) => rank(a) - rank(b));
}
