// Makes a template, or an argument with Jinja in it, give one host another text.
import { attempt, CannotEdit, type Splice, spliced } from "../../checkout/edit.ts";
import { type Alignment, align } from "./alignment.ts";
import { type CarriedValue, carriedValues } from "./carried-values.ts";
import { hostBranch, isOwnBranch } from "./host-branch.ts";
import { type Audience, holdsFor } from "./host-test.ts";
import { hunksBetween, isRedacted, narrowed } from "./hunks.ts";
import { type Region, regionsAround } from "./regions.ts";
import { type Part, parseTemplate, type Span, type Trimming } from "./template-tree.ts";

export interface TextEdit {
  readonly source: string;
  readonly trimming: Trimming;
  /** What it renders as now, where the run shows that. */
  readonly wanted: string | undefined;
  readonly found: string;
}

export interface Means extends Audience {
  /** The edit is for every host. */
  readonly everywhere: boolean;
  /** Gives the variable its new value. False if that cannot be done, or would move something else. */
  carry(value: CarriedValue): boolean;
  /** Puts text that Ansible must not render into a variable, and answers its name. */
  keepInert(text: string): string;
}

/** Would Ansible take some of this for Jinja? */
export const looksLikeJinja = (text: string) => /\{[{%#]|^#jinja2:/m.test(text);

/** Stands in a rendered text for what only a render would give. */
export const UNKNOWN = "\uE001";

/** With the branches that the host's name decides, and `open` for every part that takes more to tell. */
export function roughRender(body: readonly Part[], audience: Audience, open = (_: Part) => UNKNOWN): string {
  const rendered = body.map((part) => {
    if (part.kind !== "if") return part.kind === "text" ? part.text : open(part);
    const branch = part.branches.find(({ test }) => holdsFor(test, audience) !== false);
    if (!branch) return "";
    return holdsFor(branch.test, audience) ? roughRender(branch.body, audience, open) : open(part);
  });
  return rendered.join("");
}

/** Text from a host as Jinja that prints just that. */
function literal(text: string, beforeOutput: boolean, means: Means): string {
  if (isRedacted(text))
    throw new CannotEdit("A line beside the edit holds a redacted value, and would have to be copied.");
  if (text.includes("\r"))
    throw new CannotEdit("An edited line ends in a carriage return, which no template can give.");
  const isInert = (line: string, at: number) =>
    !looksLikeJinja(line) && !(beforeOutput && at + line.length === text.length && line.endsWith("{"));
  return text.replace(/[^\n]+/g, (line, at) => (isInert(line, at) ? line : `{{ ${means.keepInert(line)} }}`));
}

/** The region's lines with the hunks in them. Outputs that the edit left alone stay outputs. */
function editedRegion(
  { template, rendered, placements }: Alignment,
  region: Region,
  hunks: readonly Splice[],
  means: Means,
) {
  const edits = hunks.map((hunk) => narrowed(rendered, hunk));
  const isWithin = (inner: Span, outer: Span) => outer.from <= inner.from && inner.to <= outer.to;
  const outputs = placements.filter(
    ({ part, frame, from, to }) =>
      part.kind === "output" &&
      frame.key === region.frame.key &&
      isWithin(part, region.source) &&
      !edits.some((edit) => (edit.from < to && from < edit.to) || (from === to && isWithin({ from, to }, edit))),
  );
  const pieces = [
    ...edits.map((edit) => ({ ...edit, isOutput: false })),
    ...outputs.map(({ part, from, to }) => {
      const isExpression = part.kind === "output" && part.expression !== null;
      const text = isExpression ? `{{ ${part.expression} }}` : template.source.slice(part.from, part.to);
      return { from, to, text, isOutput: true };
    }),
  ].sort((one, other) => one.from - other.from || one.to - other.to);
  let [text, pending, done] = ["", "", region.rendered.from];
  for (const piece of pieces) {
    pending += rendered.slice(done, piece.from) + (piece.isOutput ? "" : piece.text);
    if (piece.isOutput) [text, pending] = [text + literal(pending, true, means) + piece.text, ""];
    done = piece.to;
  }
  return text + literal(pending + rendered.slice(done, region.rendered.to), false, means);
}

/** The first hunk and those that touch it, as a splice of the template and as splices of the text. */
function firstEdit(alignment: Alignment, hunks: readonly Splice[], means: Means): [Splice, Splice[]] {
  const { template } = alignment;
  const gap = hunks.findIndex((hunk, index) => index > 0 && hunk.from > (hunks[index - 1]?.to ?? 0));
  const touching = gap < 0 ? hunks : hunks.slice(0, gap);
  let obstacle = new CannotEdit("It cannot be told which of its lines gave the edited ones.");
  // Hunks that touch share one branch, unless they come from different parts of the template.
  for (const group of touching.length > 1 ? [touching, touching.slice(0, 1)] : [touching]) {
    const lines = { from: group[0]?.from ?? 0, to: group.at(-1)?.to ?? 0 };
    for (const region of regionsAround(alignment, lines, (frame) => isOwnBranch(frame, means))) {
      const { from, to } = region.rendered;
      if (
        group.length > 1 &&
        (from < lines.from || to > lines.to || /\{%/.test(template.source.slice(region.source.from, region.source.to)))
      )
        break;
      if (template.definitions.some((span) => region.source.from <= span.from && span.to <= region.source.to)) continue;
      const inside = hunks.filter(
        (hunk) => group.includes(hunk) || (from <= hunk.from && hunk.from < to && hunk.to <= to),
      );
      if (hunks.some((hunk) => !inside.includes(hunk) && hunk.from < to)) continue;
      const audience = { host: means.host, guards: [...means.guards, ...region.guards] };
      const isDirect = means.everywhere ? audience.guards.length === 0 : isOwnBranch(region.frame, audience);
      if (means.everywhere && !isDirect)
        throw new CannotEdit("The line is written once for several things, so only a host can be told apart.");
      const text = editedRegion(alignment, region, inside, means);
      const splice = isDirect
        ? { ...region.source, text }
        : attempt(() => hostBranch(template, region, text, audience));
      if (!(splice instanceof CannotEdit)) return [splice, inside];
      obstacle = splice;
    }
  }
  throw obstacle;
}

/** Each is read against the template anew. */
const MOST_BRANCHES = 100;

/** Sets the variables that carry the edit, and answers the source with a branch for each part that none does. */
export function adoptText({ source: original, trimming, wanted: shown, found }: TextEdit, means: Means): string {
  let source = original;
  const parsed = parseTemplate(source, trimming);
  let wanted = shown ?? roughRender(parsed.body, means);
  // With no text to go by, whatever depends on more than the host is one output.
  const isOpen = (part: Part) =>
    part.kind === "for" ||
    (part.kind === "if" &&
      roughRender([part], means) === UNKNOWN &&
      holdsFor(part.branches[0]?.test ?? null, means) === undefined);
  const aligned = (text: string) => {
    const template = parseTemplate(source, trimming);
    const body = template.body.map(
      (part): Part =>
        shown === undefined && isOpen(part) ? { kind: "output", from: part.from, to: part.to, expression: null } : part,
    );
    return align({ ...template, body }, text, means);
  };

  if (/^\n+$/.test(wanted)) throw new CannotEdit("It gives this host no line to start from.");
  let alignment = aligned(wanted);
  if (!alignment && aligned(found)) return source;
  if (!alignment) throw new CannotEdit("It no longer gives the text that the run wanted. Check the hosts again first.");
  const carried = carriedValues(alignment, hunksBetween(wanted, found)).filter(means.carry);
  wanted = spliced(
    wanted,
    carried.flatMap(({ splices }) => splices),
  );

  for (let branches = 0; ; branches++) {
    alignment = aligned(wanted);
    if (!alignment) throw new CannotEdit("It cannot be made to give the edited text.");
    if (wanted === found) return source;
    if (source.includes("\r")) throw new CannotEdit("Jinja in it would take its carriage returns from every host.");
    if (branches === MOST_BRANCHES) throw new CannotEdit(`It was edited in more than ${MOST_BRANCHES} places.`);
    const [splice, hunks] = firstEdit(alignment, hunksBetween(wanted, found), means);
    source = spliced(source, [splice]);
    wanted = spliced(wanted, hunks);
  }
}
