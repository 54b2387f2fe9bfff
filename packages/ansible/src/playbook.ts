import type { Run } from "./model.ts";

const longestName = 200;

const fileName = (path: string | null | undefined): string => path?.replace(/:\d+$/, "").split(/[/\\]/).at(-1) ?? "";

/** The name of the run's playbook, for an uploader who did not declare one. */
export function playbookOf(run: Run): string {
  const [first] = run.plays;
  const name = fileName(run.hints.playbook) || fileName(first?.path) || first?.name || "";
  return (name.length > longestName ? `${name.slice(0, longestName - 1).toWellFormed()}…` : name).trim() || "unnamed";
}
