import type { FindingKind, FindingState, Verdict } from "@driftsift/verdict";
import type { Flag, InProject, Numbered } from "./columns.ts";

/** Findings, and what runs and people did to them. */
export interface ReviewTables {
  findings: InProject & {
    publicId: string;
    streamId: number;
    taskId: number;
    kind: FindingKind;
    subject: string;
    /** Stands in for its task's name where it has a subject. */
    title: string | null;
    sensitive: Flag;
    state: FindingState;
    assigneeId: number | null;
    version: number;
    lastSeenAt: string;
    openedAt: string;
    closedAt: string | null;
    muteUntil: string | null;
    hostCount: number;
    /** Of its most pressing host: one of `urgencies`. */
    urgency: number;
    digest: string;
    body: Buffer;
  };
  findingHosts: { findingId: number; hostId: number };
  /** By the sort key of their run, which they outlive. */
  findingSteps: Numbered & {
    streamId: number;
    taskId: number;
    kind: FindingKind;
    subject: string;
    sortKey: string;
    body: Buffer;
  };
  findingEdits: Numbered & {
    findingId: number;
    streamId: number;
    anchor: string;
    at: string;
    actorKey: string | null;
    actor: string | null;
    kind: "state" | "assigned" | "comment" | "corrected" | "undone" | "mute-ended";
    text: string;
    standing: string | null;
    overrules: string | null;
    undo: string | null;
  };
  corrections: Numbered & {
    editId: number;
    streamId: number;
    taskId: number;
    fingerprint: string;
    verdict: Verdict;
    /** The engine's verdict. */
    correctedFrom: Verdict;
    /** The edit that ended it. */
    takenBackBy: number | null;
    fromKey: string;
    anchor: string;
    actor: string;
    at: string;
    reason: string | null;
  };
  /** A fingerprint of engine 1 has the sort key of the last run that it judged, and the kind of its finding. */
  knownEvidence: {
    taskId: number;
    fingerprint: string;
    facts: string;
    formerThrough: string | null;
    formerKind: string | null;
    subject: string | null;
  };
}
