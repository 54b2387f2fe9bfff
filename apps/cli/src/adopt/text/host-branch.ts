// Writes the `if` that gives one host other lines than the rest. Every other host renders byte for byte as before.
import { CannotEdit, type Splice } from "../../checkout/edit.ts";
import type { Frame } from "./alignment.ts";
import { type Audience, type HostTest, hasGuards, readTest, spellTest } from "./host-test.ts";
import { endingOf } from "./last-breaks.ts";
import type { Region } from "./regions.ts";
import { allParts, type Branch, type Choice, spanOf, type Template } from "./template-tree.ts";

/** The branch is this host's and nobody else's, so it can simply be edited. */
export function isOwnBranch({ branch }: Frame, { host, guards }: Audience): boolean {
  const test = readTest(branch?.test ?? null);
  return test !== undefined && !test.negated && test.hosts.join("\n") === host && hasGuards(test, guards);
}

/** A brace before a tag would open another. */
const closedBy = (text: string, statement: string) =>
  text.endsWith("{") ? `${text} {%- ${statement} %}` : `${text}{% ${statement} %}`;

function withHost({ source }: Template, { tag, test }: Branch, hostTest: HostTest, host: string): Splice {
  const from = source.indexOf(test ?? "", tag.from);
  return { from, to: from + (test?.length ?? 0), text: spellTest({ ...hostTest, hosts: [...hostTest.hosts, host] }) };
}

/** The choice between hosts that the region is all that is left of: its last branch, or the nothing behind it. */
function choiceAt(template: Template, { source, frame }: Region): Choice | undefined {
  const isAmongHosts = ({ branches }: Choice) => branches.every(({ test }) => test === null || readTest(test));
  if (source.from === source.to) {
    const endsHere = ({ to }: Choice) => /^\n?$/.test(template.source.slice(to, source.from)) && to <= source.from;
    return allParts(template.body).find(
      (part): part is Choice =>
        part.kind === "if" && isAmongHosts(part) && endsHere(part) && part.branches.length === 1,
    );
  }
  const body = spanOf(frame.branch?.body ?? []);
  const isWhole = body.from === source.from && body.to === source.to;
  return frame.owner?.kind === "if" && isAmongHosts(frame.owner) && isWhole ? frame.owner : undefined;
}

/** Joins a choice that earlier hosts have left there, where it can. */
function joinChoice(template: Template, region: Region, text: string, audience: Audience, lineBreak: string) {
  const choice = choiceAt(template, region);
  const active = region.source.from === region.source.to ? undefined : region.frame.branch;
  for (const branch of choice?.branches ?? []) {
    const test = readTest(branch.test);
    if (!test || !hasGuards(test, audience.guards) || test.hosts.includes(audience.host)) continue;
    const { from, to } = spanOf(branch.body);
    const dropsToo = test.negated && branch === active && text === "" && choice?.branches.length === 1;
    const isSame = !test.negated && template.source.slice(from, to) === text;
    const comesFirst = !active || branch.tag.from <= active.tag.from;
    if (dropsToo || (isSame && comesFirst)) return withHost(template, branch, test, audience.host);
  }
  const endsAlike = text.endsWith("\n") === template.source.slice(region.source.from, region.source.to).endsWith("\n");
  if (!choice || active?.test !== null || !endsAlike || text.endsWith("{")) return undefined;
  const test = spellTest({ hosts: [audience.host], negated: false, guards: audience.guards });
  const isPlainElse = template.source.slice(active.tag.from, active.tag.to) === "{% else %}";
  return isPlainElse
    ? { from: active.tag.from, to: active.tag.from, text: `{% elif ${test} %}${lineBreak}${text}` }
    : undefined;
}

/** `text` is Jinja, and takes the region's place for the audience. */
export function hostBranch(template: Template, region: Region, text: string, audience: Audience): Splice {
  const { source, trimBlocks, lstripBlocks } = template;
  const { from, to } = region.source;
  const old = source.slice(from, to);
  const lineBreak = trimBlocks && (old + text).includes("\n") ? "\n" : "";
  const startsLine = from === 0 || source[from - 1] === "\n";
  if (lstripBlocks && !(trimBlocks && startsLine))
    throw new CannotEdit("With its `lstrip_blocks`, a new tag there would move the indentation of other hosts.");
  const joined = joinChoice(template, region, text, audience, lineBreak);
  if (joined) return joined;

  const last = to === source.length ? endingOf(template) : undefined;
  const endsOpen = text !== "" && !text.endsWith("\n");
  if (last === "unknown" || (last && last !== "exact" && endsOpen))
    throw new CannotEdit("The line breaks at its end cannot differ for one host alone.");
  const kept = last === "padded" ? old.slice(0, -1) : old;
  const exactEnding = endsOpen || !source.endsWith("\n") ? "" : lineBreak;
  const ending = last === undefined ? lineBreak : last === "exact" ? exactEnding : "\n";

  const drops = text === "" && audience.guards.length === 0;
  const opening = `{% if ${spellTest({ hosts: [audience.host], negated: drops, guards: audience.guards })} %}${lineBreak}`;
  const branches = drops ? kept : old === "" ? text : closedBy(text, "else") + lineBreak + kept;
  return { from, to, text: opening + closedBy(branches, "endif") + ending };
}
