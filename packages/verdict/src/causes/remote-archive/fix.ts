import { textOf } from "../../modules/values.ts";
import { code } from "../../text/wording.ts";
import { changedUnits, needsPerson, type Remedy, type Site } from "../site.ts";
import { extractOnce, filesOf } from "./extract-once.ts";
import { keepCopy, keepWhatIsDownloaded } from "./keep-copy.ts";
import { askForTheSame, laterWriters, pathsChangedBy } from "./later-writers.ts";

/** An archive that matches its folder is quiet. So either the archive moves, or something changes the folder. */
export function steadyArchive(site: Site): Remedy {
  const [src, dest] = ["src", "dest"].map((name) => site.task.argument(name)?.text?.value);
  if (!src || !dest) return { fixes: [] };
  const units = changedUnits(site);
  // Any fix would pass its proof now, and `creates` would hide drift for nothing.
  if (units.length === 0) return needsPerson("It has become quiet without a fix, so there may be nothing to do.");

  const archives = units.map(({ data }) => data.src);
  const maker = site.earlier.findLast((task) => pathsChangedBy(task).some((path) => archives.includes(path)));
  if (maker)
    return (
      keepWhatIsDownloaded(site, maker, src) ??
      needsPerson(
        `${code(maker.name)} writes the archive anew in every run. Make that task quiet, and this one follows.`,
      )
    );

  const extracted = units.flatMap((unit) => {
    const [folder, files] = [textOf(unit.data.dest ?? unit.args?.dest ?? dest).replace(/\/+$/, ""), filesOf(unit)];
    return files.length > 0 ? files.map((file) => `${folder}/${file}`) : folder;
  });
  const writers = laterWriters(site, extracted);
  if (writers.length === 0) {
    const lastResort = extractOnce(site, src, dest);
    return { ...lastResort, fixes: [...keepCopy(site, src), ...lastResort.fixes] };
  }
  const needsProof = "A later task may be the cause instead.";
  return {
    fixes: [...askForTheSame(site, writers), ...keepCopy(site, src).map((fix) => ({ ...fix, needsProof }))],
    choice: `What it extracts is then changed by ${writers.map(({ name }) => code(name)).join(" and ")}. Give this task the same owner, group and mode, or \`exclude\` those files and manage them whole. \`creates\` would hide every edit to the others.`,
  };
}
