import {
  type Behaviour,
  builtin,
  type Description,
  general,
  type LineEdit,
  type Output,
  posix,
  windows,
} from "../module.ts";
import { fileTarget, partOf, pathIn, pathInDiff } from "../target.ts";
import { isOn, stringOf } from "../values.ts";
import { keepsItsMatch } from "./pattern.ts";

const partArguments = ["section", "option", "regexp", "search_string", "marker", "name", "key", "domain", "limit_item"];
export const linesOwned = ({ args }: Output) => partOf(args, partArguments) ?? partOf(args, ["line"]);

const wrote =
  /^line (added|replaced)$|^[1-9]\d* (replacements made|line\(s\) removed)|^Block (inserted|removed)|^option (added|changed)/;

function lineEdit({ data, args }: Output): LineEdit {
  const given = stringOf(args?.line);
  const pattern = stringOf(args?.regexp);
  const replacement = stringOf(args?.replace) ?? (isOn(args?.backrefs) ? given : null);
  const added = data.msg === "line added" ? "line" : data.msg === "Block inserted" ? "block" : null;
  const matchesAgain = replacement !== null && keepsItsMatch(pattern ?? "", replacement);
  // Files are searched a line at a time.
  const spansLines = added !== null && /\n./.test(given ?? stringOf(args?.marker) ?? "");
  const line = replacement === null && args?.state !== "absent" ? given : null;
  return { line, pattern, replacement, added, neverSettles: matchesAgain || spansLines };
}

/** A module that owns some lines of a file. */
export const lineEditor = {
  kind: "lines",
  comparesFirst: true,
  target: (output) =>
    fileTarget(pathIn(output.args) ?? pathInDiff(output.diffs) ?? stringOf(output.data.keyfile), linesOwned(output)),
  saysItWrote: ({ data }) => wrote.test(stringOf(data.msg) ?? ""),
  lineEdit,
} satisfies Partial<Behaviour>;

export default [
  {
    ...lineEditor,
    names: [
      ...builtin("lineinfile blockinfile replace known_hosts"),
      ...general("ini_file cronvar pam_limits"),
      ...posix("authorized_key"),
      ...windows("win_lineinfile"),
    ],
  },
] satisfies Description[];
