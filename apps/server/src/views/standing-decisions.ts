// The mutes and corrections that hold on a finding, each with what it covers.
import type { FindingDetail } from "@driftsift/contract";
import { type CorrectionRow, type Db, type EditRow, type FindingRow, steps } from "@driftsift/store";
import { byHostName, type Mute, muteId, reasonOf, type Standing, type Tracked } from "@driftsift/verdict";
import { correctionId } from "../review/corrections.ts";

export const correctionView = ({ verdict, actor, at, reason }: CorrectionRow) => ({ verdict, by: actor, at, reason });

/** The first release's mutes do not say who set them, and why. The edit that did so does. */
export function originOf(mute: Mute, edits: readonly EditRow[]) {
  if (mute.at) return { reason: mute.reason ?? null, by: mute.by ?? null, at: mute.at };
  for (const { standing, actor, at } of edits) {
    const { mutes = [], reason = null }: Partial<Standing> = JSON.parse(standing ?? "{}");
    if (mutes.some((each) => muteId(each) === muteId(mute))) return { reason, by: actor, at };
  }
  return { reason: null, by: null, at: null };
}

/** From its steps, since a mute outlasts its evidence's stay on the hosts. */
async function describer(db: Db, { taskId }: FindingRow) {
  const moves = (await steps.ofTasks(db, [taskId])).flatMap(({ step }) => step.moves);
  const accounts = new Map(moves.flatMap(({ fingerprint, account }) => (account ? [[fingerprint, account]] : [])));
  return ([first = "", ...others]: readonly string[]) => {
    const grounds = accounts.get(first)?.grounds;
    return grounds ? reasonOf(grounds) + (others.length ? ` And ${others.length} more.` : "") : null;
  };
}

export async function standingDecisions(
  db: Db,
  row: FindingRow,
  finding: Tracked,
  edits: readonly EditRow[],
  corrections: readonly CorrectionRow[],
): Promise<Pick<FindingDetail, "mutes" | "corrections">> {
  const { mutes } = finding.standing;
  if (!mutes.length && !corrections.length) return { mutes: [], corrections: [] };
  const describe = await describer(db, row);
  const firstOfEdit = new Map(corrections.toReversed().map((each) => [each.editId, each]));
  return {
    mutes: mutes.map((mute) => {
      const { hosts, fingerprints, until } = mute;
      return { id: muteId(mute), hosts, fingerprints, until, change: describe(fingerprints), ...originOf(mute, edits) };
    }),
    corrections: [...firstOfEdit.values()].reverse().flatMap((first) => {
      const covered = new Set(
        corrections.flatMap(({ editId, fingerprint }) => (editId === first.editId ? fingerprint : [])),
      );
      const hosts = finding.hosts.flatMap(([host, fingerprint, , ...partOf]) =>
        [fingerprint, ...partOf].some((each) => covered.has(each)) ? host : [],
      );
      if (!hosts.length && !edits.some(({ id }) => id === first.editId)) return [];
      return {
        ...correctionView(first),
        id: correctionId(first),
        engineVerdict: first.correctedFrom,
        hosts: [...new Set(hosts)].sort(byHostName),
        change: describe([...covered]),
      };
    }),
  };
}
