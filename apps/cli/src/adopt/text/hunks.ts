// How what a host has differs from what Ansible wants there.
import { redactionMarker } from "@driftsift/ansible";
import type { Diff } from "@driftsift/contract";
import { diffArrays } from "diff";
import { CannotEdit, type Splice, spliced } from "../../checkout/edit.ts";

export type TextDiff = Diff & { kind: "text" };

/** Each with its line break. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Our markers, and what Ansible itself puts in a secret's place. */
const REDACTED = new RegExp(`${redactionMarker}|\\$REDACTED\\$|VALUE_SPECIFIED_IN_NO_LOG|(?<![*/])\\*{8}(?!\\*)`);

export const isRedacted = (text: string) => REDACTED.test(text);

/** Past this the file was replaced rather than edited, and lining it up takes long. */
const MOST_EDITED_LINES = 2000;

const settingOf = (line: string) => /[\w.-]+/.exec(line)?.[0];

/** Lines that start with the same word are one setting, changed. So are those in between, if they are as many. */
function paired(old: readonly string[], now: readonly string[]): [old: string, now: string][] {
  const pairs: [string, string][] = [];
  let [oldDone, nowDone] = [0, 0];
  const upTo = (oldEnd: number, nowEnd: number) => {
    const [went, came] = [old.slice(oldDone, oldEnd), now.slice(nowDone, nowEnd)];
    if (went.length !== came.length) pairs.push([went.join(""), came.join("")]);
    else for (const [index, line] of went.entries()) pairs.push([line, came[index] ?? ""]);
    [oldDone, nowDone] = [oldEnd, nowEnd];
  };
  for (const [index, line] of old.entries()) {
    const match = now.findIndex(
      (other, at) => at >= nowDone && settingOf(line) && settingOf(other) === settingOf(line),
    );
    if (match < 0) continue;
    upTo(index, match);
    upTo(index + 1, match + 1);
  }
  upTo(old.length, now.length);
  return pairs;
}

/** The whole lines to replace in `wanted` so that it becomes `found`, a setting at a time. */
export function hunksBetween(wanted: string, found: string): Splice[] {
  const changes = diffArrays(linesOf(wanted), linesOf(found), { maxEditLength: MOST_EDITED_LINES });
  if (!changes) throw new CannotEdit(`More than ${MOST_EDITED_LINES} lines differ.`);
  const hunks: Splice[] = [];
  let at = 0;
  for (const [index, { value, added, removed }] of changes.entries()) {
    if (added && changes[index - 1]?.removed) continue;
    const following = changes[index + 1];
    const pairs = removed ? paired(value, following?.added ? following.value : []) : added ? paired([], value) : [];
    for (const [old, text] of pairs) {
      hunks.push({ from: at, to: at + old.length, text });
      at += old.length;
    }
    if (!added && !removed) at += value.join("").length;
  }
  return hunks;
}

const bringsSecret = (wanted: string, { from, to, text }: Splice) =>
  text.match(new RegExp(REDACTED, "g"))?.some((marker) => !wanted.slice(from, to).includes(marker));

/**
 * What the task should want once the edit is adopted. That is what the host has, but for known noise and for
 * what git has changed meanwhile: those stay as the task wants them.
 */
export function adoptedText({ before, after, noise, edit }: TextDiff): string {
  const [found, wanted] = [linesOf(before), linesOf(after)];
  const marked = new Set([
    ...edit.before.map((line) => found[line - 1]),
    ...edit.after.map((line) => wanted[line - 1]),
  ]);
  if (noise.before.length === noise.after.length)
    for (const [index, line] of noise.before.entries()) found[line - 1] = wanted[(noise.after[index] ?? 0) - 1] ?? "";
  const [inFound, inWanted] = [new Set(found), new Set(wanted)];
  const isByHand = ({ from, to, text }: Splice) => {
    const [went, came] = [linesOf(after.slice(from, to)), linesOf(text)];
    const onlyMoved = went.every((line) => inFound.has(line)) && came.every((line) => inWanted.has(line));
    const onlyLastBreak = went.join("").trimEnd() === text.trimEnd();
    return marked.size === 0 || onlyMoved || onlyLastBreak || [...went, ...came].some((line) => marked.has(line));
  };
  const hunks = hunksBetween(after, found.join("")).filter(isByHand);
  if (hunks.some((hunk) => bringsSecret(after, hunk)))
    throw new CannotEdit(
      "An edited line holds a redacted value, which is never adopted. Put it into your vault by hand.",
    );
  if (hunks.some(({ text }) => !text.isWellFormed() || text.includes("\uFFFD")))
    throw new CannotEdit("An edited line is not UTF-8, so the run does not show it faithfully.");
  return spliced(after, hunks);
}

const isWordy = (character: string | undefined) => /[\p{L}\p{N}_.\ud800-\udfff-]/u.test(character ?? "");

/** The same replacement, without the whole words at either end that stay. */
export function narrowed(original: string, { from, to, text }: Splice): Splice {
  const old = original.slice(from, to);
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (head > 0 && isWordy(old[head - 1]) && (isWordy(old[head]) || isWordy(text[head]))) head--;
  while (tail < most - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  while (tail > 0 && isWordy(old.at(-tail)) && (isWordy(old.at(-1 - tail)) || isWordy(text.at(-1 - tail)))) tail--;
  return { from: from + head, to: to - tail, text: text.slice(head, text.length - tail) };
}
