import { MASK, type Span } from "./markers.ts";
import { isSecretValue, type NameClass } from "./secret-names.ts";

/** A secret's name in a text. */
export interface Naming {
  readonly name: string;
  readonly end: number;
  /** A little of the text before it. */
  readonly before: string;
  readonly startsLine: boolean;
}

interface Value {
  readonly span: Span;
  /** It may as well be the next word of a sentence. */
  readonly doubtful?: boolean;
  /** Even in a sentence it is a value: it follows a flag or `=`, or is quoted. */
  readonly certain?: boolean;
}

const SEPARATOR = /(?:\\{0,3}["'`])?\]?[ \t]{0,80}(=>|:=|\?=|={1,3}|(?<=\$\{\w{1,100}):-|:)[ \t]{0,80}/y;
/** Between a variable's name and its value, as in `password: str = "…"` or `token VARCHAR2(80) := '…'`. */
const DECLARED_TYPE =
  /:? {1,80}(?:constant )?(?:&?str(?:ing)?|text|n?(?:var)?char2?(?:\(\d{1,5}\))?)(?= {1,80}:?= ["'])/iy;
/** `name="password" value="…"` in XML, and `name: PASSWORD` with `value: …` in YAML or JSON. */
const VALUE_FIELD = /["']?,?\s{1,80}["']?value["']?[ \t]{0,80}[=:][ \t]{0,80}/iy;
const NEXT_ARGUMENT = /["'][ \t]?,[ \t]?(?=["'])/y;
const SPACE = /[ \t]{1,80}(?:(?:is|to|[05-9]|sha512|encrypted) )?/y;
const SCHEME = /(?:Bearer|Basic|Token|Digest|Negotiate|ApiKey|Splunk|Bot) {1,4}|pass:|!unsafe |!!str /iy;
const BLOCK = /(?:!vault )?(?:[|>][+-]?)?[ \t]{0,80}\r?\n/y;
const QUOTE = /(?:[bru](?=["']))?(\\{0,3}"|"""|'''|['`])/y;
/** A whole sentence that says how something went, as in "passwd: password updated successfully". */
const OUTCOME =
  /(?:(?:all|authentication|password|tokens?|signature|expiry|information|manipulation|has|is) ){1,4}(?:error|failed|expired|invalid|unchanged|changed|updated)(?: successfully)?\.?(?![^\r\n])/iy;
/** These take no value, so the word after them is the next argument. */
const SWITCH = /^--(?:ask-(?:\w+-)?pass(?:word)?|no-password|.*-stdin)$/;
/** As kubectl says it of a Secret. */
const FATE_OF_OBJECT = /[a-z][a-z\d.-]{0,252}\\?" (?:not found|already exists|deleted|created|configured|unchanged)/y;
/** After a string: an operator, a redirection, a variable or the end of a call. */
const CODE_GOES_ON = / (?:[+.%|] |>|\$[A-Za-z_{])|\)(?![^\s;.,)])/y;
/** A member of a list such as `HIGH:!PSK:!RC4`, with the character before it. */
const CIPHER = /[:!+][aek]?[A-Z-]*PSK$|PSK-(?:AES|ARIA|CAMELLIA|CHACHA|3DES|RC4|NULL)[A-Z\d-]*$/;
const SHORT_VALUE = 1000;

/** A value without quotes also ends at a comment, a connection string's next option, or an escaped line break. */
const endingAt = (characters: string) =>
  new RegExp(String.raw`[${characters}]|\s#|[;,&][A-Za-z_][\w ]{0,40}=|\\n|\\+["']|<\/`, "g");
const LINE_END = endingAt(String.raw`\r\n`);
const WORD_END = endingAt(String.raw`\s'"`);
const MEMBER_END = endingAt(String.raw`\s,}`);
const PARAMETER_END = endingAt(String.raw`\s'"&#`);

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** The value that follows a name, or "block" if it stands on the lines below. */
export function assignedValue(whole: string, naming: Naming, short: boolean): Value | "block" | undefined {
  const { name, before, startsLine } = naming;
  const end = naming.end + (matchAt(DECLARED_TYPE, whole, naming.end)?.[0].length ?? 0);
  // A value that may well be turned down must not cost a search to the end of the text.
  const text = short ? whole.slice(0, end + SHORT_VALUE) : whole;
  const isFlag = /^--?[a-z]/i.test(name);
  if (before.includes("<") && /<(?:\w+:)?$|<\w+ (?:name|key)=["']$/.test(before)) {
    const element = matchAt(
      /["']?(?: [^<>\n]{0,200})?(?<!\/)>\s{0,80}(?:<!\[CDATA\[(.{1,1000}?)\]\]>|([^<\n]{0,9000}[^<\s])(?=\s{0,200}<\/))/dy,
      text,
      end,
    );
    const span = element?.indices?.[1] ?? element?.indices?.[2];
    if (span) return { span, certain: true };
  }
  const field = /(?:name|key)["']? ?[=:] ?["']?$/i.test(before.slice(-10)) && matchAt(VALUE_FIELD, text, end);
  const argument = (isFlag || /\( ?["']$/.test(before)) && matchAt(NEXT_ARGUMENT, text, end);
  const pair = field || argument;
  if (pair) return valueAt(text, end + pair[0].length, MEMBER_END);

  const separator = matchAt(SEPARATOR, text, end);
  if (separator) {
    const [written, sign] = separator;
    const start = end + written.length;
    // A path before a colon is the subject of a message, as in "/etc/passwd: Permission denied".
    if (sign === ":" && (before.endsWith("/") || text[start] === ":")) return undefined;
    // After `password:` the first word may be the password, whatever follows.
    if (sign === ":" && /^(?:(?:ch|smb|k|ht)?passwd|[Tt]oken)$/.test(name) && matchAt(OUTCOME, text, start))
      return undefined;
    if (written === ":" && CIPHER.test(before.slice(-1) + name)) return undefined;
    // As pip lists a package.
    if (written === "==" && matchAt(/\d+\.\d/y, text, start)) return undefined;
    if (matchAt(BLOCK, text, start)) return sign === ":" && startsLine ? "block" : undefined;
    if (written.endsWith(" ") && written.startsWith("=") && !startsLine) return undefined;
    const tight = written === "=";
    const toLineEnd = startsLine && !isFlag && !short && !(tight && isCommandLike(text, name, start));
    const value = valueAt(text, start, toLineEnd ? LINE_END : /[?&]$/.test(before) ? PARAMETER_END : WORD_END);
    return value && { ...value, certain: value.certain || tight };
  }

  const space = matchAt(SPACE, text, end);
  if (!space || before.endsWith("/") || text[end + space[0].length] === "-") return undefined;
  const value = valueAt(text, end + space[0].length, WORD_END);
  if (value && SWITCH.test(name)) return { ...value, doubtful: true };
  if (!value || isFlag) return value && { ...value, certain: true };
  if (name === "passwd" && !value.certain) return undefined;
  if (/^secrets?$/.test(name) && matchAt(FATE_OF_OBJECT, text, value.span[0])) return undefined;
  // `requirepass word` is a setting, while "Password policy" is a heading.
  const alone =
    startsLine && !/ (?:is|to) /.test(space[0]) && matchAt(/;?[ \t]{0,80}(?:[\r\n]|$)/y, text, value.span[1]);
  const setting = (alone && !/^[A-Z][a-z]+$/.test(name)) || (name === "password" && /\blogin \S+\s+$/.test(before));
  return { ...value, doubtful: !setting && !value.certain };
}

/** `PASSWORD=x program` and `password=x user=y`, where a space ends the value. In a properties file it does not. */
function isCommandLike(text: string, name: string, start: number): boolean {
  const [rest = ""] = text.slice(start, start + SHORT_VALUE).split("\n", 1);
  return name === name.toUpperCase() || / -|[ ;,&][\w ]{1,40}=/.test(rest);
}

function valueAt(text: string, from: number, ending: RegExp): Value | undefined {
  const afterScheme = (index: number) => index + (matchAt(SCHEME, text, index)?.[0].length ?? 0);
  let start = afterScheme(from);
  const quote = matchAt(/"""|'''/y, text, start) ?? matchAt(QUOTE, text, start);
  if (quote) {
    if (closesQuote(text, start)) return undefined;
    start = afterScheme(start + quote[0].length);
    return { span: [start, closingOf(text, start, quote[1] ?? quote[0])], certain: true };
  }
  if (text[start] === "[") return listAt(text, start);
  // A structure's members have their own names, and a comment is no value.
  if (matchAt(/\{(?:[\s"'{}]|$)|\\n|#\s/y, text, start)) return undefined;
  const word = text.slice(start, matchAt(ending, text, start)?.index);
  let length = word.length;
  const closers = /[{([]/.test(word) ? /[\s,;]/ : /[\s,;)}\]]/;
  while (length > 0 && closers.test(word.charAt(length - 1))) length--;
  if (length > 0 && /["']/.test(word.charAt(length - 1))) length--;
  const isMasked = word.startsWith(MASK) && word.slice(0, length).replaceAll(MASK, "") === "";
  return length > 0 && !isMasked ? { span: [start, start + length] } : undefined;
}

/** As in `read -p "Password: " answer`, where the name was inside the quotes. */
function closesQuote(text: string, at: number): boolean {
  if (!matchAt(/["'][ )]/y, text, at)) return false;
  const before = text.slice(Math.max(0, at - 200), at);
  const pieces = before.slice(before.lastIndexOf("\n") + 1).split(text.charAt(at));
  const isOpen = pieces.length % 2 === 0 && /(?:^|[\s(=,[])$/.test(pieces.at(-2) ?? "");
  // Any other word after the quote may be the secret, as in `echo "Password: " word`.
  return isOpen && (/\bread /.test(pieces[0] ?? "") || matchAt(CODE_GOES_ON, text, at + 1) !== null);
}

function listAt(text: string, start: number): Value | undefined {
  const items = matchAt(/\[[^\]\n{]{1,1000}\]/y, text, start)?.[0];
  return items ? { span: [start + 1, start + items.length - 1] } : undefined;
}

/** Where a quoted value ends: at its quote, or else at the end of the line. */
function closingOf(text: string, start: number, quote: string): number {
  const spansLines = quote === '"""' || quote === "'''";
  for (let index = start; index < text.length; index++) {
    if (text.startsWith(quote, index)) {
      // SQL and YAML write a single quote twice.
      if (quote !== "'" || text[index + 1] !== "'" || index === start) return index;
      index++;
    } else if (text[index] === "\\" && text[index + 1] !== "\n") index++;
    else if (text[index] === "\n" && !spansLines) return text[index - 1] === "\r" ? index - 1 : index;
  }
  return text.length;
}

/** Adds the values of the YAML block below a name, and returns where the block ends. */
export function blockValues(text: string, naming: Naming, spans: Span[], classOf: (name: string) => NameClass): number {
  const indent = naming.before.length - naming.before.lastIndexOf("\n") - 1;
  let position = text.indexOf("\n", naming.end) + 1 || text.length;
  const isText = /[|>]/.test(text.slice(naming.end, position));
  const lines = /([ \t]*)(- )?([^\r\n]*)\r*\n?/y;
  for (let line = matchAt(lines, text, position); line?.[0]; line = matchAt(lines, text, position)) {
    const [whole, lead = "", dash = "", rest = ""] = line;
    if (rest && lead.length + (dash && !isText ? 1 : 0) <= indent) break;
    const member = isText ? null : /^["']?([\w./-]{1,100})["']?:(?: {1,80}|$)/.exec(rest);
    const start = position + lead.length + dash.length + (member?.[0].length ?? 0);
    const span: Span | undefined = isText ? [start, start + rest.length] : valueAt(text, start, LINE_END)?.span;
    const isPublic = rest.startsWith("#") ? !isText : member && classOf(member[1] ?? "") === "public";
    if (span && !isPublic && isSecretValue("secret", text.slice(...span))) spans.push(span);
    position += whole.length;
  }
  return position;
}
