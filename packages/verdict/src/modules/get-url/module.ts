import { picked, valuesIn } from "../asked.ts";
import { attributeArguments, wholeFile } from "../copy/module.ts";
import { nothing, sha1OfNothing, shortDigest } from "../diffs.ts";
import { builtin, type Description, windows } from "../module.ts";

const download = {
  ...wholeFile,
  names: windows("win_get_url"),
  asked: ({ args }) => args && { lines: picked(args, [...attributeArguments, "url", "checksum"]), shape: 0 },
  content(output, text) {
    const { status, data } = output;
    if (!("checksum_src" in data)) return wholeFile.content(output, text);
    const [fetched, present] = [shortDigest(data.checksum_src), shortDigest(data.checksum_dest)];
    if (status !== "changed") return { wanted: present, found: present };
    // A dry run sends HEAD, and so downloads nothing. A download that only fixes attributes has neither checksum.
    return { wanted: fetched === nothing ? null : fetched, found: present ?? (fetched ? nothing : null) };
  },
} satisfies Description;

export default [
  download,
  {
    ...download,
    names: builtin("get_url"),
    // A predicted download has no diff, but reports the file as it is.
    differences({ data }, { asked, left, predicted, othersWrote }) {
      const [mode] = valuesIn(asked, "mode").length ? valuesIn(left, "mode") : [];
      if (!predicted || othersWrote || !mode || !data.mode || data.mode === mode) return [];
      return [{ aspect: "field", name: "mode", expected: mode, found: String(data.mode) }];
    },
    modeShown({ status, data }) {
      if (status !== "changed" || !data.checksum_src) return null;
      return data.checksum_src === sha1OfNothing && !("md5sum" in data) ? "check" : "apply";
    },
    falsePrediction: ({ data, args }) =>
      data.checksum_src === sha1OfNothing &&
      data.checksum_dest &&
      data.checksum_dest !== sha1OfNothing &&
      !args?.checksum
        ? "target-is-there"
        : null,
    advice: {
      "check-mode-artifact": {
        why: "A check downloads nothing, and `get_url` compares the file with an empty one",
        fix: "Add the file's `checksum` and drop `force`, so that a check can compare without downloading.",
        arguments: { checksum: "sha256:THE_CHECKSUM" },
      },
    },
  },
] satisfies Description[];
