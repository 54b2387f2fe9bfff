import { lineEditor } from "../lines/module.ts";
import { builtin, type Description, general, type Output } from "../module.ts";
import { named, scopeOf } from "../naming.ts";
import { fileTarget, namedTarget, pathInDiff } from "../target.ts";
import { stringOf } from "../values.ts";

function repoFile({ data, args, diffs }: Output): string | null {
  if (!args) return pathInDiff(diffs);
  return `${stringOf(args.reposdir) ?? "/etc/yum.repos.d"}/${stringOf(args.file) ?? data.repo}.repo`;
}

export default [
  { names: builtin("apt_repository rpm_key"), comparesFirst: true },
  {
    names: builtin("deb822_repository"),
    comparesFirst: true,
    target: ({ data }) => fileTarget(stringOf(data.dest)),
  },
  {
    ...lineEditor,
    names: builtin("yum_repository"),
    // Some releases overwrite `name` with the description, so the id comes from the result.
    target: (output) => fileTarget(repoFile(output), scopeOf(output.data, ["repo"])),
  },
  { names: general("zypper_repository"), comparesFirst: true, target: named({ by: ["name", "repo"] }) },
  { names: general("rhsm_repository"), comparesFirst: true, target: named({ by: ["name"] }) },
  {
    names: builtin("apt_key"),
    comparesFirst: true,
    // The result has the key's id, whether the task gave that, a URL, a file or the key itself.
    target: ({ data, args }) =>
      namedTarget("apt_key", stringOf(data.fp) ?? stringOf(args?.id ?? args?.url), scopeOf(args, ["keyring"])),
  },
] satisfies Description[];
