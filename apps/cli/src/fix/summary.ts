// What `fix` says of each noisy task, for people and for programs.
import { counted } from "@driftsift/verdict";
import { ACCEPTED_FILE } from "../accepted.ts";
import type { InstalledAdvice } from "./installed.ts";
import type { Repair } from "./repair.ts";

export interface TaskSummary {
  readonly task: string;
  readonly source: string | null;
  readonly cause: string;
  readonly outcome: "fixed" | "needs-person" | "installed" | "accepted";
  readonly proved: boolean;
  /** The next apply will change the hosts once. */
  readonly changesOnce: boolean;
  /** Sentences: what the fix does, or what there is to decide. */
  readonly notes: readonly string[];
  readonly installed: InstalledAdvice | null;
}

function notesOnInstalled({ where, variables, patch }: InstalledAdvice): string[] {
  return [
    `It is in ${where}, which is not yours to edit.`,
    ...variables.map(({ setting, effect }) => `In your own variables, \`${setting}\` ${effect}.`),
    `To live with it, list it in ${ACCEPTED_FILE}.`,
    ...(patch ? ["A patch for its maintainers, which no run has proved:"] : []),
  ];
}

export function summaryOf({
  noisy: { finding, cause },
  fixes: [fix],
  proved,
  quietedByAnother,
  obstacles,
  choice,
  installed,
}: Repair): TaskSummary {
  const about = {
    task: finding.task,
    source: finding.source,
    cause,
    proved,
    changesOnce: Boolean(fix?.changesOnce),
    installed: null,
  };
  const said = (...notes: (string | null | undefined)[]) => notes.filter((note) => typeof note === "string");
  if (fix) return { ...about, outcome: "fixed", notes: said(fix.summary, fix.changesOnce, fix.warning) };
  if (quietedByAnother)
    return {
      ...about,
      outcome: "fixed",
      proved: true,
      notes: ["Another task's fix has made it quiet."],
    };
  if (finding.muted) return { ...about, outcome: "accepted", notes: [] };
  if (installed)
    return { ...about, outcome: "installed", installed, notes: said(...obstacles, ...notesOnInstalled(installed)) };
  return {
    ...about,
    outcome: "needs-person",
    notes: said(...obstacles, ...(choice ? [choice] : [finding.reason, finding.advice?.fix])),
  };
}

export const headings: Record<TaskSummary["outcome"], string> = {
  fixed: "Fixed",
  "needs-person": "Left for you",
  installed: "In installed code",
  accepted: `Accepted in ${ACCEPTED_FILE}`,
};

export function closingSentence(tasks: readonly TaskSummary[], written: boolean): string {
  const fixed = tasks.filter(({ outcome }) => outcome === "fixed");
  if (tasks.length === 0) return "No task is noisy, so there is nothing to fix.";
  if (fixed.length === 0) return `None of ${counted(tasks.length, "noisy task")} was fixed.`;
  const proof = fixed.every(({ proved }) => proved)
    ? "A run has proved it."
    : "No run has proved it: give the command after -- for that.";
  return `The patch fixes ${fixed.length} of ${counted(tasks.length, "noisy task")}${written ? ", and is in the checkout" : ""}. ${proof}`;
}
