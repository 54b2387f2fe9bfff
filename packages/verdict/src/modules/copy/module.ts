import { removedOrEmptied } from "../../model.ts";
import { picked } from "../asked.ts";
import { shortDigest } from "../diffs.ts";
import { attributesLeft } from "../fields.ts";
import { type Behaviour, builtin, type Description, type Output, windows } from "../module.ts";
import { fileTarget, pathIn, pathInDiff } from "../target.ts";
import { isOff, isOn, stringOf } from "../values.ts";

export const attributeArguments = ["mode", "owner", "group"];

/** A check does not name a file that is missing. In a folder, it takes the name of its source. */
function destinationIn(args: Output["args"]): string | null {
  const dest = pathIn(args);
  return dest?.endsWith("/") ? dest + (stringOf(args?.src)?.split("/").at(-1) ?? "") : dest;
}

/** A module that owns all of a file's content. */
export const wholeFile = {
  kind: "whole-file",
  comparesFirst: true,
  target: ({ data, args, diffs }) => fileTarget(stringOf(data.dest) ?? pathInDiff(diffs) ?? destinationIn(args)),
  // The arguments are those of whichever module the action ended up calling, so only the attributes can be compared.
  asked: ({ args }) => args && { lines: picked(args, attributeArguments).replace("mode: preserve\n", ""), shape: 0 },
  content({ data }, text) {
    const wanted = shortDigest(data.checksum) ?? text?.afterDigest ?? null;
    const onlySetAttributes = "path" in data && !("md5sum" in data);
    return { wanted, found: text?.beforeDigest ?? (onlySetAttributes ? wanted : null) };
  },
  left: attributesLeft,
} satisfies Partial<Behaviour>;

const addressOf = (path: string | null) => fileTarget(path)?.addresses[0] ?? null;

const sourceOnHost = ({ args }: Output) => (isOn(args?.remote_src) ? addressOf(stringOf(args?.src)) : null);

/** `assemble` echoes its folder of fragments. With those on the controller, it echoes the file that was sent instead. */
function fragmentsOnHost(output: Output): string | null {
  if (output.args) return sourceOnHost(output);
  const echoed = stringOf(output.data.src);
  return echoed?.includes("/ansible-tmp-") ? null : addressOf(echoed);
}

const template = {
  ...wholeFile,
  names: builtin("template"),
  // With `force: false` it writes only a file that is missing.
  differences: ({ data, args }) => (isOff(args?.force) && !("path" in data) ? [removedOrEmptied] : []),
  modeShown({ status, data }) {
    if (status !== "changed") return null;
    if ("md5sum" in data) return "apply";
    return data.checksum || data.dest ? null : "check";
  },
} satisfies Description;

export default [
  template,
  {
    ...template,
    names: builtin("copy"),
    sourceOnHost,
    writesManyFiles: ({ data, args }) => !data.checksum && Boolean(data.dest || stringOf(args?.src)?.endsWith("/")),
  },
  { ...wholeFile, names: builtin("assemble"), sourceOnHost: fragmentsOnHost },
  { ...wholeFile, names: windows("win_copy win_template") },
] satisfies Description[];
