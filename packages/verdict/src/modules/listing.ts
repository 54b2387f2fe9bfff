import { linesOf } from "../text/lines.ts";
import type { Step } from "./module.ts";
import { mostSteps } from "./unknown.ts";

const ofContent = /^\*deleting|^[<>ch][fdL](c|.s|\+)|Contents differ|Size differs|No such file/;
const ofFolderTime = /^\.[dL]\.\.t\.+ /;

/** Reads the itemised lines of rsync and unzip, and the complaints of `tar --diff`. */
export const stepsListed = (listing: string | null): Step[] =>
  linesOf(listing ?? "")
    .filter(Boolean)
    .slice(0, mostSteps)
    .map((text) => ({
      text,
      of: ofContent.test(text) ? "content" : ofFolderTime.test(text) ? "folder-time" : "attributes",
    }));
