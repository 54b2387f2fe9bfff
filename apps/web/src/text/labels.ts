import type { CauseId, Cell, FindingKind, FindingState, Proof, Resolution, Role, Verdict } from "@driftsift/contract";

export const verdictLabels: Record<Verdict, string> = {
  drift: "Drift",
  undecided: "Undecided",
  intended: "Intended",
  "follow-up": "Follow-up",
  noise: "Noise",
};

export const cellLabels: Record<Cell, string> = {
  ...verdictLabels,
  silenced: "Silenced",
  failed: "Failed",
  unreachable: "Unreachable",
  ok: "Ok",
  skipped: "Skipped",
  "not-observed": "Not observed",
};

export const kindLabels: Record<FindingKind, string> = {
  drift: "Drift",
  undecided: "Undecided",
  silenced: "Silenced",
  noise: "Noise",
};

export const stateLabels: Record<FindingState, string> = {
  open: "Open",
  acknowledged: "Acknowledged",
  muted: "Muted",
  closed: "Closed",
};

export const resolutionLabels: Record<Resolution, string> = {
  reverted: "Reverted",
  adopted: "Adopted into the playbook",
  expected: "Expected",
  "wrong-verdict": "Wrong verdict",
  gone: "No host has it any more",
  withdrawn: "No longer shown by the runs",
};

export const proofLabels: Record<Proof, string> = {
  verified: "Verified",
  predicted: "Predicted",
  blind: "Blind",
  skipped: "Skipped",
  executed: "Executed",
  stateless: "Stateless",
};

export const modeLabels = { check: "Check", apply: "Apply" } as const;

export const roleLabels: Record<Role, string> = { viewer: "Viewer", reviewer: "Reviewer", admin: "Admin" };

/** "unguarded-command" as "Unguarded command". */
export const causeLabel = (id: CauseId) => id.charAt(0).toUpperCase() + id.slice(1).replace(/-(?=[^-]*$)/, " ");

/** A table of labels as the options of a select. */
export const optionsOf = (labels: Readonly<Record<string, string>>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));
