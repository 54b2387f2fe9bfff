import type { Output } from "../module.ts";
import { stringOf } from "../values.ts";

/** Without a version, an extra or an architecture. */
export function bareName(spec: string): string {
  return (/^[^\s=<>!~[:]*/.exec(spec.trim())?.[0] ?? "").toLowerCase().replaceAll("_", "-");
}

/** The packages that the output says were missing altogether, as against upgraded. */
export function newlyInstalled({ data, diffs }: Output): string[] {
  const output = diffs.prepared ?? stringOf(data.stdout) ?? "";
  const entries = Array.isArray(data.results) ? data.results.filter((entry) => typeof entry === "string") : [];
  const rpms = (verb: string) =>
    entries.flatMap((entry) =>
      entry.startsWith(verb) ? [entry.slice(verb.length).split("-").slice(0, -2).join("-")] : [],
    );
  const replaced = new Set([
    ...rpms("Removed: ").map(bareName),
    ...[...output.matchAll(/Uninstalling (\S{1,200})-\d/g)].map(([, name = ""]) => bareName(name)),
  ]);
  const debs = /NEW packages will be installed:\r?\n((?: .*\r?\n)+)/.exec(output)?.[1]?.trim().split(/\s+/) ?? [];
  const wheels = /^Successfully installed (.*)/m.exec(output)?.[1]?.split(" ") ?? [];
  return [...debs, ...rpms("Installed: "), ...wheels.map((wheel) => wheel.slice(0, wheel.lastIndexOf("-")))]
    .map(bareName)
    .filter((name) => !replaced.has(name));
}
