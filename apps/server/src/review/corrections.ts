// A person's verdict on a piece of evidence moves it between its task's findings. At most one stands for each piece.
import {
  type CorrectionRow,
  decisions,
  type EditRow,
  type FindingRow,
  findings,
  runs,
  streams,
} from "@driftsift/store";
import {
  countedHosts,
  lasts,
  mutedEverywhere,
  openStanding,
  overrule,
  type Standing,
  type Tracked,
  type Verdict,
} from "@driftsift/verdict";
import { catchUp, liveMemory, publishStream } from "../judging/catch-up.ts";
import { commit, type Desk, undoOf } from "./commit.ts";
import { trackedOf } from "./finding-row.ts";

/** The verdict that is to stand for a piece of evidence. The engine's own ends any correction. */
export interface Ruling {
  readonly fingerprint: string;
  readonly verdict: Verdict;
  readonly reason?: string | null;
  /** Where it brings back an earlier correction. */
  readonly actor?: string;
  readonly at?: string;
}

export const stands = ({ takenBackBy }: CorrectionRow) => takenBackBy === null;
export const correctionId = ({ editId }: CorrectionRow) => `correction-${editId}`;
export const backToEngine = ({ fingerprint, correctedFrom }: CorrectionRow): Ruling => ({
  fingerprint,
  verdict: correctedFrom,
});

export const correctionsOfTask = async (db: Desk["db"], { streamId, taskId }: FindingRow) =>
  (await decisions.corrections(db, streamId)).filter((each) => each.taskId === taskId);

/** What the rulings change in a finding. Evidence that is part of other evidence can be under two corrections. */
export function overrulesFor(
  finding: Tracked,
  rulings: readonly Ruling[],
  corrections: readonly CorrectionRow[],
): Record<string, boolean> {
  const ruled = new Map(rulings.map(({ fingerprint, verdict }) => [fingerprint, verdict]));
  const ofEngine = new Map(corrections.map(({ fingerprint, correctedFrom }) => [fingerprint, correctedFrom]));
  const untouched = corrections.filter((each) => stands(each) && !ruled.has(each.fingerprint));
  const overruled = new Set(finding.overruled);
  return Object.fromEntries(
    finding.hosts.flatMap(([, fingerprint, , ...partOf]) => {
      const evidence = [fingerprint, ...partOf];
      const own = evidence.filter((each) => ruled.has(each));
      if (!own[0]) return [];
      const verdict =
        ruled.get(own.find((each) => ruled.get(each) !== ofEngine.get(each)) ?? "") ??
        untouched.findLast((each) => evidence.includes(each.fingerprint))?.verdict ??
        ruled.get(own[0]);
      const isOther = verdict !== finding.kind;
      return isOther === overruled.has(fingerprint) ? [] : [[fingerprint, isOther]];
    }),
  );
}

export function withOverrules(finding: Tracked, overrules: Record<string, boolean>): Tracked {
  const after = { ...finding };
  overrule(after, overrules);
  return after;
}

/** A finding opens for evidence that it gains, and closes when it has lost all that lasts. */
export function standingAfter(finding: Tracked, overrules: Record<string, boolean>, at: string): Standing {
  const { standing } = finding;
  const after = withOverrules(finding, overrules);
  const lasting = countedHosts(after).filter(lasts);
  if (lasting.some(([, fingerprint]) => overrules[fingerprint] === false)) {
    const { mutes, state } = standing;
    if (!mutedEverywhere(after, mutes)) return { ...openStanding, mutes };
    return state === "muted"
      ? standing
      : { ...openStanding, state: "muted", reason: mutes.at(-1)?.reason ?? null, mutes };
  }
  if (lasting.length || standing.state === "closed" || !Object.values(overrules).includes(true)) return standing;
  return { ...standing, state: "closed", reason: null, resolution: "withdrawn", closedAt: at };
}

/** To reopen a finding that a correction closed is to say that its own verdict was right. */
export function rulingsToReopen(finding: Tracked, corrections: readonly CorrectionRow[]): Ruling[] {
  const { kind, standing } = finding;
  if (standing.state !== "closed" || kind === "silenced") return [];
  const overruled = new Set(finding.overruled);
  const evidence = new Set(
    finding.hosts.flatMap(([, fingerprint, , ...partOf]) =>
      overruled.has(fingerprint) ? [fingerprint, ...partOf] : [],
    ),
  );
  const own = corrections.filter(({ fingerprint }) => evidence.has(fingerprint));
  const closedIt = (each: CorrectionRow) =>
    standing.resolution === "wrong-verdict" && each.editId === own.at(-1)?.editId;
  const chosen = countedHosts(finding).length ? own.filter(closedIt) : own;
  return [...new Set(chosen.map(({ fingerprint }) => fingerprint))].map((fingerprint) => ({
    fingerprint,
    verdict: kind,
  }));
}

/** What stood before the edit, for all the evidence that it ruled on. */
export function rulingsBefore(edit: EditRow, corrections: readonly CorrectionRow[]): Ruling[] {
  const made = corrections.filter(({ editId }) => editId === edit.id).map(backToEngine);
  const ended = corrections.filter(({ takenBackBy }) => takenBackBy === edit.id);
  return [...new Map([...made, ...ended].map((ruling) => [ruling.fingerprint, ruling])).values()];
}

/** Answers the sort keys of the first runs whose verdicts change: a new correction holds from the last that showed its evidence. */
async function store({ db }: Desk, row: FindingRow, edit: EditRow, rulings: readonly Ruling[]): Promise<string[]> {
  const corrections = await correctionsOfTask(db, row);
  const shownIn = new Map(trackedOf(row).evidence.map(([fingerprint, run]) => [fingerprint, run]));
  const keys: string[] = [];
  for (const { fingerprint, verdict, reason = null, actor = edit.actor ?? "", at = edit.at } of rulings) {
    const earlier = corrections.filter((each) => each.fingerprint === fingerprint);
    for (const { id, fromKey } of earlier.filter(stands)) {
      await decisions.takeBackCorrection(db, id, edit.id);
      keys.push(fromKey);
    }
    const correctedFrom = earlier.at(-1)?.correctedFrom ?? (row.kind as Verdict);
    if (verdict === correctedFrom) continue;
    const fromKey = (await runs.byPublicId(db, shownIn.get(fingerprint) ?? ""))?.sortKey ?? edit.anchor;
    const place = { editId: edit.id, streamId: row.streamId, taskId: row.taskId, fromKey, anchor: edit.anchor };
    await decisions.addCorrection(db, { ...place, fingerprint, verdict, correctedFrom, reason, actor, at });
    keys.push(fromKey);
  }
  return keys;
}

/** `undone` is the edit that this one takes back. What followed from that is then undone with it. */
async function follow(
  desk: Desk,
  row: FindingRow,
  edit: EditRow,
  rulings: readonly Ruling[],
  undone?: EditRow,
): Promise<void> {
  const finding = trackedOf(row);
  const overrules = overrulesFor(finding, rulings, await correctionsOfTask(desk.db, row));
  if (!Object.keys(overrules).length) return;
  const verdict = rulings[0]?.verdict;
  const reason = rulings[0]?.reason;
  const text = `The verdict on its evidence is now ${verdict}${reason ? `: ${reason}` : "."}`;
  const followed = (await decisions.ofFinding(desk.db, row.id)).findLast(
    ({ at, actorKey }) => at === undone?.at && actorKey === null,
  );
  const undo = followed && undoOf(followed);
  const back =
    followed && undo?.version === row.version
      ? { standing: undo.standing, undid: { editId: followed.id, restores: undo.version - 1 } }
      : undefined;
  const standing = back?.standing ?? standingAfter(finding, overrules, edit.at);
  await commit(desk, row, {
    kind: "corrected",
    text,
    standing,
    overrules,
    undid: back?.undid,
    at: edit.at,
    follows: true,
  });
}

/** Carries out the rulings of an edit, which has moved its own finding already. */
export async function rule(
  desk: Desk,
  row: FindingRow,
  edit: EditRow,
  rulings: readonly Ruling[],
  undone?: EditRow,
): Promise<void> {
  const { db, project } = desk;
  const [from] = (await store(desk, row, edit, rulings)).sort();
  if (from === undefined) return;
  const environment = await streams.environment(db, row.environmentId);
  await catchUp({ db, project, environment }, from);
  for (const { id } of await findings.ofTasks(db, [row.taskId]))
    if (id !== row.id) await follow(desk, await findings.byId(db, id), edit, rulings, undone);
  await publishStream(db, await streams.ensure(db, environment, row.playbook), liveMemory(environment), false);
}
