import type { DriftStatus } from "./summary.ts";

/** How a summary sets its drift apart, on the page and in Markdown. This file has no schema, so a page can load it. */
export const driftSections: readonly (readonly [title: string, statuses: readonly DriftStatus[]])[] = [
  ["Live drift", ["live"]],
  ["Muted drift", ["muted"]],
  ["Closed, and not yet seen put right", ["closed"]],
  ["Corrected drift", ["corrected", "gone"]],
  ["Replaced by another edit", ["replaced"]],
  ["Not drift, by a person's verdict", ["wrong-verdict"]],
];

/** Each is followed by the start of the run. */
export const driftEndings: Partial<Record<DriftStatus, string>> = {
  corrected: "Put right by the apply of",
  gone: "Found gone in the run of",
  replaced: "Found replaced in the run of",
};
