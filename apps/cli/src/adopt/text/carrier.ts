// An expression that prints one variable plainly enough to work back from its text to the variable's value.

export interface Carrier {
  /** `port`, or `item.port`. */
  readonly path: string;
  readonly hasDefault: boolean;
  /** The value that would print as this text. Undefined if none would. */
  valueFor(text: string): unknown;
}

type Undo = (value: unknown, texts: readonly string[]) => unknown;

const same: Undo = (value) => value;
const ofText =
  (undo: (text: string, texts: readonly string[]) => unknown): Undo =>
  (value, texts) =>
    typeof value === "string" ? undo(value, texts) : value;
const asBoolean = (text: string, [yes, no]: readonly string[]) =>
  text === yes ? true : text === no ? false : undefined;
const WHOLE_NUMBER = /^(0|-?[1-9]\d{0,14})$/;

/** Only where the number or the boolean prints as just this text. `010`, `1.10` and `yes` stay strings. */
export const plainValue = (text: string) =>
  WHOLE_NUMBER.test(text) ? Number(text) : (asBoolean(text, ["True", "False"]) ?? text);

/** For each filter, what must go into it for a value to come out. */
const UNDO = new Map<string, Undo>([
  ["default", same],
  ["d", same],
  ["mandatory", same],
  ["string", same],
  ["int", ofText((text) => (WHOLE_NUMBER.test(text) ? Number(text) : undefined))],
  ["bool", ofText((text) => asBoolean(text, ["True", "False"]))],
  ["lower", ofText((text) => asBoolean(text, ["true", "false"]) ?? (text === text.toLowerCase() ? text : undefined))],
  ["upper", ofText((text) => (text === text.toUpperCase() ? text : undefined))],
  ["trim", ofText((text) => (text === text.trim() ? text : undefined))],
  ["quote", ofText((text) => (/^[\w@%+=:,./-]+$/.test(text) ? text : undefined))],
  ["ternary", ofText(asBoolean)],
  ["join", ofText((text, [between]) => (between ? text.split(between).map(plainValue) : undefined))],
]);

const PATH = /^[A-Za-z_]\w*(?:\.\w+|\[['"]\w+['"]\])*/;
const TEXT = `(?:'[^'\\\\]*'|"[^"\\\\]*")`;
const EITHER = new RegExp(`^(${TEXT})\\s+if\\s+(.+?)\\s+else\\s+(${TEXT})$`);
const FILTER = new RegExp(`\\s*\\|\\s*(\\w+)(?:\\(((?:${TEXT}|[^()'"])*)\\))?`, "gy");

export function carrierOf(expression: string | null): Carrier | undefined {
  const text = (expression ?? "").replace(EITHER, "$2 | ternary($1, $3)");
  const [spelt = ""] = PATH.exec(text) ?? [];
  const filters = [...text.slice(spelt.length).matchAll(FILTER)];
  if (!spelt || spelt.length + filters.map(([whole]) => whole).join("").length !== text.length) return undefined;
  if (!filters.every(([, name = ""]) => UNDO.has(name))) return undefined;
  return {
    path: spelt.replace(/\[['"](\w+)['"]\]/g, ".$1"),
    hasDefault: filters.some(([, name]) => name === "default" || name === "d"),
    valueFor(printed) {
      const value = filters.reduceRight<unknown>((result, [, name = "", given = ""]) => {
        const texts = [...given.matchAll(new RegExp(TEXT, "g"))].map(([quoted]) => quoted.slice(1, -1));
        return result === undefined ? undefined : UNDO.get(name)?.(result, texts);
      }, printed);
      // `default(x, true)` also replaces what is empty, nought or false.
      const plain = typeof value === "string" ? plainValue(value) : value;
      return !plain && filters.some(([, , given = ""]) => /,\s*(boolean\s*=\s*)?true\s*$/i.test(given))
        ? undefined
        : plain;
    },
  };
}
