// YAML as Ansible reads it: version 1.1, where the last of two equal keys wins. Every node keeps its offsets.
import { type Document, parse, parseDocument, type Tags, visit } from "yaml";

/** YAML 1.1 reads a bare `y` or `n` as a flag, and Ansible does not. */
const withoutLetterFlags = (tags: Tags): Tags =>
  tags.map((tag) =>
    typeof tag === "object" && tag.tag.endsWith(":bool") && "test" in tag && tag.test
      ? { ...tag, test: new RegExp(`(?=..)${tag.test.source}`) }
      : tag,
  );

const options = { version: "1.1", customTags: withoutLetterFlags, uniqueKeys: false, logLevel: "silent" } as const;

/** Each costs a parse of the whole file. */
const mostLinesJoined = 100;

/** The line break at which the parser gave a quoted text up, since the next line is not indented. */
function breakInQuotes({ errors }: Document, text: string): number | undefined {
  const error = errors.find(({ code, message }) => code === "MISSING_CHAR" && message.includes("quote"));
  if (!error) return undefined;
  const at = text.indexOf("\n", error.pos[0]);
  return at < 0 ? undefined : at;
}

export function parsedAsAnsible(written: string): Document {
  // The parser takes a byte order mark for indentation.
  let text = written.replace(/^\uFEFF/, "\n");
  let document = parseDocument(text, options);
  // Ansible lets a quoted text go on without indenting it. So such lines are joined, and the text then read by itself.
  const joined: number[] = [];
  const first = document;
  for (let at = breakInQuotes(document, text); at !== undefined; at = breakInQuotes(document, text)) {
    if (joined.push(at) > mostLinesJoined) return first;
    text = `${text.slice(0, at).replace(/\r$/, " ")} ${text.slice(at + 1)}`;
    document = parseDocument(text, options);
  }
  if (joined.length === 0 || document.errors.length > 0) return first;
  visit(document, {
    Scalar(_, node) {
      const [from = 0, to = 0] = node.range ?? [];
      if (!joined.some((at) => from < at && at < to)) return;
      node.source = String(parse(written.slice(from, to), options));
      node.value = node.source;
    },
  });
  return document;
}
