import type { JsonObject } from "@driftsift/ansible";
import { isOn, stringOf, textOf } from "./json.ts";
import type { Unit } from "./unit.ts";

export function packagesOf(args: JsonObject): string[] {
  const given = args.package ?? args.name ?? args.pkg;
  if (Array.isArray(given)) return given.map(textOf);
  return stringOf(given)?.split(/,(?![<>=!])/) ?? [];
}

/** Without a version, an extra or an architecture. */
export function bareName(spec: string): string {
  return (/^[^\s=<>!~[:]*/.exec(spec.trim())?.[0] ?? "").toLowerCase().replaceAll("_", "-");
}

/** Whether the task follows whatever is newest upstream. */
export function followsUpstream({ args, data, module, diffs }: Unit): boolean {
  if (module.name === "win_updates") return true;
  if (/_container$/.test(module.name)) {
    const pulls = isOn(args?.pull) || args?.pull === "always";
    return pulls && diffs.fields.length > 0 && diffs.fields.every(({ name }) => name === "image");
  }
  if (args) return args.state === "latest" || isOn(args.upgrade) || /^(dist|full|safe)$/.test(textOf(args.upgrade));
  return data.state === "latest" || (module.family === "package" && / will be upgraded:/.test(textOf(data.stdout)));
}

/** The packages that the output says were missing altogether, as against upgraded. */
export function newlyInstalled({ data, diffs }: Unit): string[] {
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
