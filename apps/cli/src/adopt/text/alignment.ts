// Lays a rendered text against its template, to find which part gave which characters.
import { redactionMarker } from "@driftsift/ansible";
import { CannotEdit } from "../../checkout/edit.ts";
import { type Audience, holdsFor } from "./host-test.ts";
import { breaksAtEnd, maySpanLines } from "./last-breaks.ts";
import type { Branch, Choice, Loop, Output, Part, Span, Template } from "./template-tree.ts";

/** One pass through the body of a branch or a loop, or through the whole template. */
export interface Frame {
  /** The same for that pass in any reading of the text. */
  readonly key: string;
  readonly parent?: Frame;
  readonly owner?: Choice | Loop;
  readonly branch?: Branch;
  /** Where it starts in the rendered text. */
  readonly start: number;
}

/** Its span is in the rendered text. */
export interface Placement extends Span {
  readonly part: Part & { kind: "text" | "output" };
  readonly frame: Frame;
}

type Step =
  | { readonly op: "part"; readonly part: Placement["part"] }
  | { readonly op: "fork"; readonly to: number[] }
  | { readonly op: "enter"; readonly owner: Choice | Loop; readonly branch?: Branch; readonly id: number }
  | { readonly op: "leave" };

function compile(body: readonly Part[], audience: Audience, steps: Step[] = []): Step[] {
  const fork = () => {
    const to: number[] = [];
    steps.push({ op: "fork", to });
    return to;
  };
  const pass = (inner: readonly Part[], owner: Choice | Loop, branch?: Branch) => {
    steps.push({ op: "enter", owner, branch, id: inner[0]?.from ?? owner.from });
    compile(inner, audience, steps).push({ op: "leave" });
  };
  for (const part of body) {
    if (part.kind === "if") {
      const ways = fork();
      const exits: number[][] = [];
      const isSettled = part.branches.some((branch) => {
        const holds = holdsFor(branch.test, audience);
        if (holds === false) return false;
        ways.push(steps.length);
        pass(branch.body, part, branch);
        exits.push(fork());
        return holds;
      });
      for (const exit of isSettled ? exits : [...exits, ways]) exit.push(steps.length);
    } else if (part.kind === "for") {
      const ways = fork();
      const again = steps.length;
      pass(part.body, part);
      const exits = fork();
      ways.push(again, steps.length);
      compile(part.otherwise, audience, steps);
      exits.push(again, steps.length);
    } else steps.push({ op: "part", part });
  }
  return steps;
}

/** A comment runs on only into a line that starts like one. */
const runsOnUsually = (output: Output, next: string) =>
  maySpanLines(output) &&
  (!/\|\s*(ansible\.builtin\.)?comment\b|ansible_managed/.test(output.expression ?? "") || /^ ?[#;/*<%!"-]/.test(next));

const MARKER = new RegExp(redactionMarker, "y");
/** A template that is this tangled would take minutes. */
const MOST_STATES = 3_000_000;

/** Where a text can end that starts at `at`. A marker stands for any stretch of its line. */
function endsOfText(text: string, rendered: string, at: number): number[] {
  if (rendered.startsWith(text, at)) return [at + text.length];
  let same = 0;
  for (; same < text.length; same++) {
    MARKER.lastIndex = at + same;
    if (MARKER.test(rendered)) break;
    if (text[same] !== rendered[at + same]) return [];
  }
  const behind = MARKER.lastIndex;
  const lineEnd = same + text.slice(same).search(/\n|$/);
  for (let skipped = same + 1; skipped <= lineEnd; skipped++) {
    const ends = endsOfText(text.slice(skipped), rendered, behind);
    if (ends.length > 0) return ends;
  }
  return [];
}

interface State {
  readonly step: number;
  readonly at: number;
  readonly frame: Frame;
  readonly trail?: Trail;
  /** For an output that has run on into this line: where it began. */
  readonly began?: number;
}
interface Trail {
  readonly placement: Placement;
  readonly earlier?: Trail;
}

interface Reading {
  /** Each choice is made the other way round. */
  readonly reversed: boolean;
  readonly spansLines: (output: Output, nextLine: string) => boolean;
}

/** The ways on from a state, the preferred first. */
function following(state: State, step: Step, rendered: string, { reversed, spansLines }: Reading): State[] {
  const { at, frame, trail, began = at } = state;
  const next = { step: state.step + 1, at, frame, trail };
  const ordered = <T>(ways: T[]) => (reversed ? ways.toReversed() : ways);
  if (step.op === "fork") return ordered(step.to).map((to) => ({ ...next, step: to }));
  if (step.op === "leave") return [{ ...next, frame: frame.parent ?? frame }];
  if (step.op === "enter") {
    const { owner, branch, id } = step;
    return [{ ...next, frame: { key: `${frame.key}/${id}@${at}`, parent: frame, owner, branch, start: at } }];
  }
  const { part } = step;
  const endingAt = (to: number) => ({
    ...next,
    at: to,
    trail: { placement: { part, frame, from: began, to }, earlier: trail },
  });
  if (part.kind === "text") return endsOfText(part.text, rendered, at).map(endingAt);
  const lineBreak = rendered.indexOf("\n", at);
  const ends = Array.from({ length: (lineBreak < 0 ? rendered.length : lineBreak) - at + 1 }, (_, index) => at + index);
  const runsOn =
    lineBreak >= 0 && spansLines(part, rendered.slice(lineBreak + 1, lineBreak + 3))
      ? [{ ...state, at: lineBreak + 1, began }]
      : [];
  return ordered([...ends.map(endingAt), ...runsOn]);
}

function read(template: Template, steps: readonly Step[], rendered: string, reading: Reading): Placement[] | undefined {
  const tried = new Set<number>();
  const open: State[] = [{ step: 0, at: 0, frame: { key: "", start: 0 } }];
  const breaks = breaksAtEnd(template.source);
  const isPadding = (at: number) => {
    const missing = Math.max(0, breaks - breaksAtEnd(rendered, at));
    return rendered.length - at === missing && breaksAtEnd(rendered) >= missing;
  };
  for (let state = open.pop(), seen = 0; state; state = open.pop()) {
    if (seen++ > MOST_STATES) throw new CannotEdit("It is too tangled to tell which of its lines gave which.");
    const place = state.step * (rendered.length + 1) + state.at;
    if (tried.has(place)) continue;
    tried.add(place);
    const step = steps[state.step];
    if (step) for (const way of following(state, step, rendered, reading).reverse()) open.push(way);
    else if (isPadding(state.at)) {
      const placements: Placement[] = [];
      for (let trail = state.trail; trail; trail = trail.earlier) placements.push(trail.placement);
      return placements.reverse();
    }
  }
  return undefined;
}

export interface Alignment {
  readonly template: Template;
  readonly rendered: string;
  /** In the order of the text. */
  readonly placements: readonly Placement[];
  /** Parts that gave some of the text in one reading, and other text or none in another. */
  readonly doubtful: ReadonlySet<Part>;
}

/**
 * Undefined if the template cannot have given the text. A text can fit in several ways, so it is read twice, with every
 * choice made the opposite way, and only what both readings agree on is placed.
 */
export function align(template: Template, rendered: string, audience: Audience): Alignment | undefined {
  const steps = compile(template.body, audience);
  for (const spansLines of [runsOnUsually, () => true]) {
    const one = read(template, steps, rendered, { reversed: false, spansLines });
    const other = one && read(template, steps, rendered, { reversed: true, spansLines });
    if (!one || !other) continue;
    const keyOf = ({ part, frame, from, to }: Placement) => `${frame.key} ${part.kind} ${part.from} ${from} ${to}`;
    const [inOne, inOther] = [new Set(one.map(keyOf)), new Set(other.map(keyOf))];
    const isAgreed = (placement: Placement) => inOne.has(keyOf(placement)) && inOther.has(keyOf(placement));
    const doubtful = new Set([...one, ...other].flatMap((each) => (isAgreed(each) ? [] : each.part)));
    return { template, rendered, placements: one.filter(isAgreed), doubtful };
  }
  return undefined;
}
