import { correctionsOf, touchesContent, unusualCorrections } from "../../evidence/corrections.ts";
import { neverOk, subject } from "../../evidence/sighting.ts";
import { argumentsOf, type Cause, repeats, snippet } from "../cause.ts";
import page from "./page.md?raw";

export const remoteArchive: Cause = {
  id: "remote-archive",
  page,
  explain(change) {
    const { unit, past } = change;
    if (!/^(unarchive|win_unzip)$/.test(unit.module.name) || unit.args?.creates) return null;
    if (!repeats(change) || !neverOk(change) || past?.matched === undefined) return null;
    const corrections = correctionsOf(unit);
    if (corrections.some(touchesContent) && unusualCorrections(change).length > 0) return null;
    // One more extraction may as well have put back a file that someone edited.
    const harmless = corrections.length > 0 && !corrections.some(touchesContent);
    if (!harmless && (past.unrest?.changes ?? 0) < 2 && !change.context.repeat) return null;
    return `The archive is extracted into ${subject(change)} again on every run.`;
  },
  advise(change) {
    const dest = change.unit.target?.name ?? "FOLDER";
    const src = change.unit.args?.remote_src ? argumentsOf(change, "src", "remote_src") : { src: "ARCHIVE" };
    return {
      fix: "Name a file that the archive creates, so that it is fetched and extracted once.",
      snippet: snippet(change, {
        ...src,
        dest,
        ...argumentsOf(change, "mode", "owner", "group"),
        creates: `${dest}/A_FILE_IN_THE_ARCHIVE`,
      }),
      warning: "`creates` checks existence only: put the version in that path, or a new release is never extracted.",
    };
  },
};
