import { stepsOf } from "../../evidence/steps.ts";
import { textOf } from "../../modules/values.ts";
import type { Unit } from "../../observe/unit.ts";
import { jinjaIn } from "../../text/jinja.ts";
import { changedUnits, needsPerson, type Remedy, type Site } from "../site.ts";
import { namesRelease } from "./releases.ts";

/** The archive's files, as far as the result lists them. A folder may be there before anything is extracted. */
export function filesOf(unit: Unit): string[] {
  const { files } = unit.data;
  const listed = Array.isArray(files)
    ? files.map(textOf)
    : stepsOf(unit).flatMap(({ text }) => /^[>.]f\S+ (.+)/.exec(text)?.[1] ?? []);
  const isFolder = (path: string) => path.endsWith("/") || listed.some((other) => other.startsWith(`${path}/`));
  return listed.filter((path) => !isFolder(path) && !/[{}*?[]/.test(path)).map((path) => path.replace(/^\.\//, ""));
}

const version = /\d+(?:\.\d+)+/;

/** The last resort, since it ends the comparison. */
export function extractOnce(site: Site, src: string, dest: string): Remedy {
  const { task } = site;
  const [files = [], ...others] = changedUnits(site).map(filesOf);
  if (files.length === 0) {
    const asking = {
      summary: "Lists the archive's files.",
      onlyAsks: true,
      needsProof: "`creates` would need a file that the archive holds, and the run lists none.",
      edits: () => task.setArguments({ list_files: true }),
    } as const;
    return { fixes: [asking] };
  }
  const [file] = files.filter((path) => others.every((each) => each.includes(path))).sort();
  if (!file) return needsPerson("The archives have no file in common. Give `creates` one from each.");

  // A new release must lead to a new path, or it would never be extracted.
  const name = src.slice(src.replace(/\{\{.*?\}\}/g, (tag) => "x".repeat(tag.length)).lastIndexOf("/") + 1);
  const tags = jinjaIn(src).map(({ from, to }) => src.slice(from, to));
  const releases = [...new Set(tags.filter(namesRelease))].filter((tag) => !dest.includes(tag));
  const [release, ...more] = releases;
  const hasRelease = version.test(file) && more.length === 0;
  if (release && !hasRelease)
    return needsPerson(
      `With \`creates\`, a new \`${release}\` would never be extracted, since no path in the archive has it. Extract into a folder for each release.`,
    );
  const creates = `${dest.replace(/\/$/, "")}/${release ? file.replace(new RegExp(version, "g"), () => release) : file}`;
  return {
    fixes: [
      {
        summary: `Extracts \`${name}\` only while \`${creates}\` is missing.`,
        warning:
          "This hides drift: with `creates`, an edit to an extracted file is neither found nor undone, and a new archive needs a new path. No fix that keeps the comparison was found.",
        needsProof: "`creates` would end the noise, and also hide every edit to the extracted files.",
        edits: () => task.setArguments({ creates }),
      },
    ],
  };
}
