// One person's edit of one finding. Every caller holds the project's lock.
import type { FindingEdit } from "@driftsift/contract";
import { type CorrectionRow, type FindingRow, findings, members, users } from "@driftsift/store";
import { type Mute, muteId, type Tracked } from "@driftsift/verdict";
import { audited } from "../accounts/audit.ts";
import { found, notFound, Problem } from "../problem.ts";
import { now } from "../time.ts";
import { commit, type Desk } from "./commit.ts";
import { movedOn } from "./conflict.ts";
import {
  backToEngine,
  correctionId,
  correctionsOfTask,
  overrulesFor,
  type Ruling,
  rule,
  rulingsToReopen,
  standingAfter,
  stands,
  withOverrules,
} from "./corrections.ts";
import { trackedOf } from "./finding-row.ts";
import { factsShown } from "./known-facts.ts";
import { evidenceAtHand } from "./muting.ts";
import { checkFits, type Decided, decide, withoutMute } from "./standing.ts";

type Plan = Decided & { readonly rulings: readonly Ruling[] };

async function assigneeOf({ db, project }: Desk, id: string) {
  const user = /^\d{1,9}$/.test(id) ? await users.byId(db, Number(id)) : undefined;
  if (user && !user.disabled && (user.admin || (await members.roleOf(db, project.id, user.id)))) return user;
  throw new Problem(400, "`assignee` must be the id of one of the project's members.");
}

function planToTakeBack(finding: Tracked, id: string, corrections: readonly CorrectionRow[], at: string): Plan {
  const mute = finding.standing.mutes.find((each) => muteId(each) === id);
  if (mute) return { ...withoutMute(finding, mute), rulings: [] };
  const named = corrections.filter((each) => stands(each) && correctionId(each) === id);
  const { verdict, correctedFrom } = found(named[0], "mute or correction on this finding");
  const rulings = named.map(backToEngine);
  const text = `Took back the correction to ${verdict}. The verdict is ${correctedFrom} again.`;
  return { standing: standingAfter(finding, overrulesFor(finding, rulings, corrections), at), text, rulings };
}

function planFor(
  { actor }: Desk,
  row: FindingRow,
  edit: FindingEdit,
  corrections: readonly CorrectionRow[],
  at: string,
): Plan | null {
  const finding = trackedOf(row);
  checkFits(finding, edit);
  if (edit.takeBack) return planToTakeBack(finding, edit.takeBack, corrections, at);

  const reopening = edit.state && edit.state !== "closed" ? rulingsToReopen(finding, corrections) : [];
  const decided = decide(withOverrules(finding, overrulesFor(finding, reopening, corrections)), edit, actor?.name, at);
  if (!decided) return null;
  if (reopening.length)
    return { ...decided, text: `The verdict is ${row.kind} again. ${decided.text}`, rulings: reopening };
  const { verdict, reason } = edit;
  const atHand = new Set(evidenceAtHand(finding).map(([, fingerprint]) => fingerprint));
  return { ...decided, rulings: verdict ? [...atHand].map((fingerprint) => ({ fingerprint, verdict, reason })) : [] };
}

async function warningsAbout({ db }: Desk, row: FindingRow, mute: Mute | undefined): Promise<string[]> {
  const facts = mute ? await factsShown(db, trackedOf(row)) : undefined;
  const isBlind = mute?.fingerprints.some((each) => facts?.get(each)?.some(({ aspect }) => aspect === "unknown"));
  const warning =
    `The output of "${row.task}" does not show what differs, so edits cannot be told apart, and the mute covers any other ` +
    "edit that looks the same. Run the checks with `--diff` where the module has one.";
  return isBlind ? [warning] : [];
}

export async function editFinding(desk: Desk, publicId: string, edit: FindingEdit) {
  const { db, project, actor } = desk;
  const row = await findings.byPublicId(db, publicId);
  if (row?.projectId !== project.id) throw notFound("finding");
  if (edit.version !== undefined && edit.version !== row.version) throw await movedOn(db, row, edit.version);
  const at = now();
  const corrections = await correctionsOfTask(db, row);
  const plan = planFor(desk, row, edit, corrections, at);
  if (!plan && edit.assignee === undefined)
    throw new Problem(400, "There is nothing to change. Give a `state`, an `assignee` or `takeBack`.");

  const assignee = edit.assignee ? await assigneeOf(desk, edit.assignee) : null;
  const assigned = edit.assignee === undefined ? [] : [assignee ? `Assigned to ${assignee.name}.` : "Unassigned."];
  const made = await commit(desk, row, {
    kind: edit.verdict ? "corrected" : plan ? "state" : "assigned",
    text: [...assigned, ...(plan ? [plan.text] : [])].join(" "),
    at,
    standing: plan?.standing,
    overrules: overrulesFor(trackedOf(row), plan?.rulings ?? [], corrections),
    assigneeId: edit.assignee === undefined ? undefined : (assignee?.id ?? null),
  });
  if (plan?.rulings.length) await rule(desk, row, made, plan.rulings);
  await audited(db, actor?.name ?? "", project.id, "finding.edited", `${row.publicId}: ${made.text}`);
  return {
    findingId: row.id,
    editId: made.id,
    newlyAssigned: assignee !== null && assignee.id !== row.assigneeId,
    warnings: await warningsAbout(desk, row, edit.state === "muted" ? plan?.standing.mutes.at(-1) : undefined),
  };
}
