// The Jinja condition that singles hosts out. It is read back too, so that adopting again builds on what is there.

export interface HostTest {
  readonly hosts: readonly string[];
  readonly negated: boolean;
  /** Further conditions: which inventory, which item of a loop. */
  readonly guards: readonly string[];
}

/** Whom an edit is for. */
export interface Audience {
  readonly host: string;
  readonly guards: readonly string[];
}

const escaped = (character: string) => {
  const code = character.charCodeAt(0);
  return `\\x${code.toString(16).padStart(2, "0")}`;
};

/** A Jinja string in which nothing can end the string, the tag or a `key=value` word. */
export const jinjaString = (text: string) => `'${text.replace(/["'\\{}%\p{Cc}]/gu, escaped)}'`;

export function spellTest({ hosts, negated, guards }: HostTest): string {
  const names = hosts.map(jinjaString);
  const comparison =
    names.length > 1 ? `${negated ? "not " : ""}in [${names.join(", ")}]` : `${negated ? "!=" : "=="} ${names[0]}`;
  return [`inventory_hostname ${comparison}`, ...guards].join(" and ");
}

const HOST_TEST =
  /^inventory_hostname\s*(==|!=|in|not in)\s*('[^']*'|"[^"]*"|\[(?:\s*(?:'[^']*'|"[^"]*")\s*,?)*\])(?: and (.+))?$/s;
const outsideQuotes = (text: string) => text.replace(/'[^']*'|"[^"]*"/g, (quoted) => "_".repeat(quoted.length));

export function readTest(test: string | null): HostTest | undefined {
  const [, operator, names = "", rest] = HOST_TEST.exec(test ?? "") ?? [];
  if (!operator || /\b(or|if)\b/.test(outsideQuotes(rest ?? "")) || operator.endsWith("in") !== names.startsWith("["))
    return undefined;
  const hosts = [...names.matchAll(/'[^']*'|"[^"]*"/g)].map(([quoted]) =>
    quoted.slice(1, -1).replace(/\\x(..)/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))),
  );
  return { hosts, negated: operator === "!=" || operator === "not in", guards: rest ? [rest] : [] };
}

export const hasGuards = (test: HostTest, guards: readonly string[]) =>
  test.guards.join(" and ") === guards.join(" and ");

/** Undefined where only a render could tell. */
export function holdsFor(test: string | null, { host, guards }: Audience): boolean | undefined {
  if (test === null) return true;
  const read = readTest(test);
  if (!read) return undefined;
  if (read.hosts.includes(host) === read.negated) return false;
  if (read.guards.length === 0 || hasGuards(read, guards)) return true;
  // The same question with another answer is about another item, or another inventory.
  const question = (all: readonly string[]) => all.join(" and ").replace(/'[^']*'|\d+/g, "");
  return question(read.guards) === question(guards) ? false : undefined;
}
