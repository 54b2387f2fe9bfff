import type { JsonObject } from "@driftsift/ansible";
import type { Difference } from "../../model.ts";
import { clip } from "../../text/wording.ts";
import { askedByArguments, askedByEcho, line, valuesIn } from "../asked.ts";
import { type Baseline, type Behaviour, builtin, type Description, general, type Output } from "../module.ts";
import type { Target } from "../target.ts";
import { unknown } from "../unknown.ts";
import { isOn, stringOf, textOf } from "../values.ts";
import { bareName, newlyInstalled } from "./installed.ts";

const mostPackages = 200;

function packagesOf(args: JsonObject): string[] {
  const given = args.package ?? args.name ?? args.pkg;
  if (Array.isArray(given)) return given.map(textOf);
  return stringOf(given)?.split(/,(?![<>=!])/) ?? [];
}

/** `kind` keeps a language's packages apart from the system's. */
export function packagesTarget(kind: string, { data, args }: Output): Target | null {
  const names = packagesOf(args ?? data)
    .slice(0, mostPackages)
    .map(bareName);
  if (names.length === 0) return null;
  return { name: clip(names.join(", "), 200), addresses: names.map((name) => `${kind}:${name}`), part: null };
}

/** Those that the task had installed, and has now installed again. */
export function missingPackages(output: Output, { asked }: Baseline): Difference[] {
  if (/^state: (absent|removed|forcereinstall)$/m.test(asked ?? "")) return [];
  const had = new Set(valuesIn(asked, "name").map(bareName));
  return newlyInstalled(output)
    .filter((name) => had.has(name))
    .map((name) => ({ aspect: "existence", name, expected: "present", found: "absent" }));
}

const otherWork = ["upgrade", "autoremove", "autoclean", "clean", "deb"];

function onlyRefreshesIndex({ data, args, diffs }: Output): boolean {
  if (!isOn(args?.update_cache) && data.cache_updated !== true) return false;
  const asksNothingElse =
    args !== null && packagesOf(args).length === 0 && otherWork.every((name) => !args[name] || args[name] === "no");
  const didNothingElse = data.cache_updated === true && !diffs.prepared && !data.stdout && !data.packages;
  return asksNothingElse || didNothingElse;
}

/** With names beside it, `autoremove` is upkeep only where nothing else was done. */
function isUpkeep(output: Output): boolean {
  const { args, data, diffs } = output;
  if (!args || (!isOn(args.autoremove) && !isOn(args.autoclean))) return false;
  if (packagesOf(args).length === 0) return true;
  const onlyRemoved = /^0 upgraded, 0 newly installed/m.test(diffs.prepared ?? textOf(data.stdout));
  return onlyRemoved && args.state !== "absent";
}

export const packageManager = {
  kind: "packages",
  comparesFirst: true,
  // Its diff lists packages that come and go.
  diffShowsState: false,
  target: (output) => packagesTarget("package", output),
  asked({ data, args }) {
    if (!args) return askedByEcho(data);
    const { lines, shape } = askedByArguments(args, /^(name|package|pkg)$/);
    return { lines: line("name", packagesOf(args).toSorted()) + lines, shape };
  },
  followsUpstream: (output) =>
    unknown.followsUpstream(output, true) || (!output.args && / will be upgraded:/.test(textOf(output.data.stdout))),
  isUpkeep,
  differences: missingPackages,
  actsEveryTime: ({ args }) => isOn(args?.clean),
  routine: (output) => (onlyRefreshesIndex(output) ? "refresh-index" : null),
} satisfies Partial<Behaviour>;

export default [
  {
    ...packageManager,
    names: [
      ...builtin("package yum dnf dnf5"),
      ...general("apk pacman zypper snap flatpak homebrew pkgng portage opkg openbsd_pkg"),
      "chocolatey.chocolatey.win_chocolatey",
    ],
  },
  {
    ...packageManager,
    names: general("pipx npm yarn gem"),
    target: (output, { shortName }) => packagesTarget(shortName, output),
  },
  { names: ["ansible.windows.win_updates"], followsUpstream: () => true },
] satisfies Description[];
