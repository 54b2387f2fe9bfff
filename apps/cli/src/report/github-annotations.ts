import { printable } from "../terminal.ts";
import { levelOf, locationOf, type Report, titleOf } from "./model.ts";
import { describe, shownFindings } from "./wording.ts";

const COMMANDS = { error: "error", warning: "warning", note: "notice", none: undefined };

const data = (text: string): string => printable(text).replaceAll("%", "%25");
const property = (text: string): string => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

/** Workflow commands that put each finding beside its task in a pull request. */
export function githubAnnotations(report: Report): string {
  const findings = report.runs.flatMap((run) => shownFindings(report, run));
  const lines = findings.flatMap((finding) => {
    const command = COMMANDS[levelOf(finding, report.gate)];
    const location = locationOf(finding);
    const place = location ? `file=${property(location.file)},line=${location.line},` : "";
    const title = property(`driftsift: ${titleOf(finding)}`);
    return command ? `::${command} ${place}title=${title}::${describe(finding).map(data).join("%0A")}\n` : [];
  });
  return [...new Set(lines)].join("");
}
