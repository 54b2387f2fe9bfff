// Each edit that a finding held in a period, and what became of it.
import { isDeepStrictEqual } from "node:util";
import type { ReportedDrift } from "@driftsift/contract";
import type { EditRow } from "@driftsift/store";
import {
  byHostName,
  isSensitive,
  type Mute,
  muteTest,
  type Past,
  pastAt,
  reasonOf,
  type Spell,
  statusTest,
  summaryOf,
} from "@driftsift/verdict";
import { findingUrl } from "../page-links.ts";
import { undoOf } from "../review/commit.ts";
import { trackedOf } from "../review/finding-row.ts";
import { decisionIn } from "../review/replay-decisions.ts";
import { shifted } from "../time.ts";
import { editEntry } from "../views/finding.ts";
import { originOf } from "../views/standing-decisions.ts";
import type { History, Reader } from "./history.ts";

const spellKey = ({ host, fingerprint, run }: Spell) => `${run.id} ${fingerprint} ${host}`;

/** Leaves out what people had settled before the period began. */
function spellsIn(atStart: Past, atEnd: Past, from: string): Spell[] {
  const stayedClosed = [atStart, atEnd].every(({ standing }) => standing?.state === "closed");
  if (stayedClosed && atStart.openings.length === atEnd.openings.length) return [];
  const [statusAtStart, statusAtEnd] = [statusTest(atStart), statusTest(atEnd)];
  const dismissed = new Set(atStart.spells.filter((spell) => statusAtStart(spell) === "wrong-verdict").map(spellKey));
  return atEnd.spells.filter(
    (spell) =>
      spell.countsFrom !== null &&
      (spell.end === null || spell.end.at >= from || spell.countsFrom >= from) &&
      !(dismissed.has(spellKey(spell)) && statusAtEnd(spell) === "wrong-verdict"),
  );
}

/** An edit that moves mutes or a verdict is about their evidence. Any other decision is about what is not muted. */
function isAbout({ host, fingerprint, partOf, end }: Spell, edit: EditRow): boolean {
  if (!edit.standing) return true;
  const { standing, overrules = {} } = decisionIn({ ...edit, standing: edit.standing });
  if (edit.overrules) return fingerprint in overrules;
  const hadEnded = end !== null && end.at <= edit.anchor;
  const covers = (mutes: readonly Mute[]) => muteTest(mutes)(host, fingerprint, ...(hadEnded ? [] : partOf));
  const [before, after] = [undoOf(edit)?.standing?.mutes ?? [], standing.mutes];
  const onlyIn = (mutes: readonly Mute[], others: readonly Mute[]) =>
    mutes.filter((mute) => !others.some((other) => isDeepStrictEqual(mute, other)));
  const moved = [...onlyIn(before, after), ...onlyIn(after, before)];
  return moved.length && standing.state !== "closed" ? covers(moved) : !covers(after);
}

/** Those from when it was found until the finding next opened without it, and any earlier mute that covers it. */
function decisionsOn(spell: Spell, { edits }: History, past: Past, to: string) {
  const { host, fingerprint, partOf, run, end } = spell;
  const until = (end && past.openings.find((at) => at > end.at)) ?? shifted(to, 1);
  const mutes = past.standing?.mutes.filter((mute) => muteTest([mute])(host, fingerprint, ...partOf)) ?? [];
  const mutedAt = new Set(mutes.map((mute) => originOf(mute, edits).at));
  return edits
    .filter(
      (edit) => ((edit.anchor >= run.startedAt && edit.at < until) || mutedAt.has(edit.at)) && isAbout(spell, edit),
    )
    .map(editEntry);
}

export function driftsIn(
  { project, origin, marked }: Reader,
  history: History,
  atEnd: Past,
  from: string,
  to: string,
): ReportedDrift[] {
  const { row, happenings } = history;
  const { publicId: id, task, playbook, environment } = row;
  const finding = { id, url: findingUrl(origin, project, id), task, playbook, environment };
  const statusOf = statusTest(atEnd);
  const drifts = new Map<string, ReportedDrift>();
  for (const spell of spellsIn(pastAt(happenings, shifted(from, -1)), atEnd, from)) {
    const { account, run, fingerprint, end, host } = spell;
    const fate = {
      status: statusOf(spell),
      window: account?.window ?? null,
      foundAt: run.startedAt,
      endedAt: end?.at ?? null,
    };
    const key = JSON.stringify([fingerprint, fate]);
    const drift: ReportedDrift = drifts.get(key) ?? {
      ...{ finding, hosts: [], ...fate },
      sensitive: isSensitive(marked, row.module, account?.things ?? []),
      change: account ? reasonOf(account.grounds) : summaryOf(trackedOf(row), host),
      decisions: decisionsOn(spell, history, atEnd, to),
    };
    drifts.set(key, drift);
    drift.hosts.push(host);
  }
  return [...drifts.values()].map((drift) => ({ ...drift, hosts: drift.hosts.sort(byHostName) }));
}
