import type { NameClass } from "../secret-names.ts";

/** A row of the table: a secret that is known by its own form, or by what stands around it. */
export interface Shape {
  /** Every match holds one of these, in any case. Only then is the pattern tried. */
  readonly hints: readonly string[];
  /**
   * Its last matched group is the secret. A group called `name` must be a secret's name. It starts at a fixed word and
   * bounds what it may pass over, so that searching takes linear time.
   */
  readonly pattern: RegExp;
  /** How many lines before and after a hint the match may take in. One by default. */
  readonly reach?: number;
  /** How sure the place alone is. Under `possible` and `unlikely` the value must also look like a password. */
  readonly nameClass?: NameClass;
  /** Its case. `§` stands for a secret, and `«…»` marks one of a particular form. All else must stay. */
  readonly example: string;
}

/** Writes a pattern with other patterns' sources in it. */
export const pattern =
  (flags = "") =>
  (source: TemplateStringsArray, ...parts: string[]) =>
    new RegExp(String.raw(source, ...parts), flags);
export const exactly = pattern();
export const anyCase = pattern("i");
export const inLines = pattern("m");

export const SPACE = String.raw`[ \t]{1,80}`;
export const QUOTED = String.raw`(?:'([^'\n]{1,1000})'|"([^"\n]{1,1000})"|\\"([^"\n]{1,1000})\\")`;
/** A value, in quotes or not, that is no option. */
export const VALUE = String.raw`(?:${QUOTED}|([^\s'"-][^\s'"]{0,2000})(?<![;,]))`;
/** One argument that is passed over, with the space after it. */
export const WORD = String.raw`(?:'[^'\n]{0,200}'|"[^"\n]{0,200}"|[^\s|;&'"-][^\s|;&]{0,200})${SPACE}`;
export const OPTIONS = String.raw`(?:-[^\s|;&]{1,100}${SPACE}){0,6}`;
/** A semicolon before a quote or a capital is taken for the end of an SQL statement, and not of the command. */
export const SAME_COMMAND = String.raw`(?:[^\n|;&]|;(?= ?["'A-Z])){0,300}?`;
export const SAME_LINE = String.raw`[^\n]{0,200}?`;
/** The start of a line, also in a comment or a unified diff. */
export const LINE_START = String.raw`^[ \t#;+-]{0,80}`;

/** Reads a list such as `mysql*, docker login`, where `*` stands for the rest of a program's name. */
export function programs(list: string): { hints: string[]; source: string } {
  const names = list.split(/,\s+/);
  const sources = names.map((name) => name.replaceAll(".", "\\.").replace("*", "[\\w.-]{0,20}").replaceAll(" ", SPACE));
  return {
    hints: names.map((name) => name.split(/[* ]/).reduce((long, part) => (part.length > long.length ? part : long))),
    source: String.raw`\b(?:${sources.join("|")})(?:\.exe|\.sh)?`,
  };
}
