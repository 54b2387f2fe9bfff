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

export const driftEndings: Partial<Record<DriftStatus, string>> = {
  corrected: "Put right by an apply",
  gone: "Seen to be gone",
  replaced: "Replaced",
};
