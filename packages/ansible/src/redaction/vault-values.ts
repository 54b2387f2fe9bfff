import { placedResults, type Run } from "../model.ts";
import { KnownSecrets } from "./known-secrets.ts";
import { masked, type Span } from "./markers.ts";

/** Anything shorter is a port, a switch or a word such as `root`, and stands everywhere with another meaning. */
const MIN_LENGTH = 6;
/** So do these. */
const COMMON = new Set(
  `absent present latest started stopped restarted reloaded mounted directory installed enabled disabled default required
  optional always changed failed success active inactive running public private internal external primary secondary master
  replica standby production staging development testing localhost 127.0.0.1 0.0.0.0 /bin/sh /bin/bash /bin/false
  /usr/sbin/nologin administrator ansible deploy ubuntu debian centos ec2-user vagrant nobody www-data postgres postgresql
  mariadb apache docker backup system service server client config database password secret warning normal`.split(
    /\s+/,
  ),
);

/** A word or number of up to this length may be part of another by chance, so it goes only where it stands alone. */
const LONGEST_WORD = 7;

/** The values that the plugin saw come out of Ansible Vault, found wherever they stand. */
export class VaultValues {
  private readonly known: KnownSecrets;

  private constructor(values: readonly string[]) {
    this.known = new KnownSecrets(values, LONGEST_WORD);
  }

  static of(run: Run): VaultValues | undefined {
    if (!run.vaultValues?.length) return undefined;
    const names = plainNamesOf(run);
    const values = run.vaultValues
      .map((value) => value.trim())
      .filter((value) => value.length >= MIN_LENGTH && !COMMON.has(value.toLowerCase()) && !names.includes(value));
    return values.length > 0 ? new VaultValues(values) : undefined;
  }

  /** A value of several lines gives a span for each, so that a line has one marker however it is indented. */
  find(text: string): Span[] {
    return this.known.find(text, true).flatMap((span) => linesIn(text, span));
  }

  /**
   * What stands on one side of a diff where the other has a value from Vault. That is the secret from before a rotation,
   * or one that was set by hand, and Vault knows neither.
   */
  counterpartsIn(side: string, other: string): Span[] {
    const hidden = this.hiddenLinesOf(other);
    if (hidden.size === 0) return [];
    const [lines, otherLines] = [linesIn(side), linesIn(other).map((span) => other.slice(...span))];
    if (otherLines.every((line) => hidden.get(line)?.join("") === "")) return lines;

    const [here, there] = [new Set(lines.map((span) => side.slice(...span))), new Set(otherLines)];
    const alreadyHidden = this.hiddenLinesOf(side);
    // A replaced line is known by the text before its value, or else by the line above it.
    const byStart = new Map<string, readonly string[]>();
    const above = new Set<string>();
    for (const [at, line] of otherLines.entries()) {
      const around = here.has(line) ? undefined : hidden.get(line);
      if (around?.[0]) byStart.set(around[0], around);
      else if (around) above.add(otherLines[at - 1] ?? "");
    }
    const startLengths = [...new Set([...byStart.keys()].map(({ length }) => length))].sort((a, b) => b - a);
    let isInPlace = above.has("");
    return lines.flatMap(([start, end]): Span[] => {
      const line = side.slice(start, end);
      if (there.has(line)) {
        isInPlace = above.has(line);
        return hidden.get(line)?.join("") === "" && !alreadyHidden.has(line) ? [[start, end]] : [];
      }
      const around = startLengths.map((length) => byStart.get(line.slice(0, length))).find(Boolean);
      if (around) return between(around, line).map(([from, to]) => [start + from, start + to]);
      return isInPlace ? [[start, end]] : [];
    });
  }

  /** For each line that holds a value: the texts before, between and after its values. */
  private hiddenLinesOf(text: string): Map<string, string[]> {
    const spans = this.find(masked(text));
    const hidden = new Map<string, string[]>();
    let next = 0;
    for (const [start, end] of spans.length > 0 ? linesIn(text) : []) {
      const around: string[] = [];
      let from = start;
      for (let span = spans[next]; span && span[0] < end; span = spans[++next]) {
        around.push(text.slice(from, span[0]));
        from = span[1];
      }
      if (around.length > 0) hidden.set(text.slice(start, end), [...around, text.slice(from, end)]);
    }
    return hidden;
  }
}

/** Each line that is not blank, without the space around it. */
function linesIn(text: string, [from, to]: Span = [0, text.length]): Span[] {
  return [...text.slice(from, to).matchAll(/\S[^\r\n]*/g)].map(({ 0: line, index }) => [
    from + index,
    from + index + line.trimEnd().length,
  ]);
}

/** What a line has in the gaps of these texts. From where it no longer fits them, that is all the rest. */
function between([first = "", ...others]: readonly string[], line: string): Span[] {
  const spans: Span[] = [];
  let from = first.length;
  for (const [at, text] of others.entries()) {
    const isLast = at === others.length - 1;
    const to = isLast ? (line.endsWith(text) ? line.length - text.length : -1) : line.indexOf(text, from);
    if (to < from) return [...spans, [from, line.length]];
    spans.push([from, to]);
    from = to + text.length;
  }
  return spans;
}

/** What the inventory and the playbook's files spell out is no secret, even if a vault repeats it. */
function plainNamesOf(run: Run): string {
  const names = new Set<unknown>([run.hints.playbook]);
  for (const { task, result } of placedResults(run)) {
    names.add(task.path).add(task.hints?.role).add(result.host).add(result.data.action);
    for (const group of result.hints?.groups ?? []) names.add(group);
  }
  return [...names].join("\0");
}
