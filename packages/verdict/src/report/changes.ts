import type { Status } from "@driftsift/ansible";
import { combined } from "../evidence/facts.ts";
import type { Change, Reported, RunRef } from "../model.ts";
import { subjectOf } from "../observe/subject.ts";
import { reasonOf } from "../rules/index.ts";
import type { JudgedResult } from "../rules/judged-result.ts";
import type { JudgedUnit } from "../rules/judged-unit.ts";

const mostUnitsShown = 200;

const earlierOf = (a: RunRef | null, b: RunRef | null) => (a && (!b || a.at <= b.at) ? a : b);

function changeOf({ result, known, units, evidence, trigger }: JudgedResult, worst: JudgedUnit): Change {
  const { verdict, grounds, window, returns } = worst;
  const alike = units.filter((unit) => unit.verdict === verdict);
  return {
    position: result.position,
    host: result.host,
    taskKey: known.key,
    verdict,
    cause: grounds.cause ?? null,
    grounds,
    reason: reasonOf(grounds),
    facts: alike.flatMap(({ facts }) => facts),
    fingerprint: combined(alike.map(({ fingerprint }) => fingerprint)),
    engine1Fingerprint: combined(alike.flatMap(({ engine1Fingerprint }) => engine1Fingerprint ?? [])) || null,
    subject: known.severalSubjects ? subjectOf(result, worst.change.past?.address) : "",
    waitingSince: units.map(({ waiting }) => waiting).reduce(earlierOf),
    continues: alike.every((unit) => unit.continues),
    units: evidence.slice(0, mostUnitsShown),
    predicted: worst.change.predicted,
    window,
    returns,
    trigger: trigger?.known.key ?? null,
    oddOneOut: false,
  };
}

const withStatus = (status: Status) => (judged: readonly JudgedResult[]) =>
  judged.flatMap((each): Change[] => (each.worst && each.result.status === status ? [changeOf(each, each.worst)] : []));

export const changesIn = withStatus("changed");
export const wouldHaveRunIn = withStatus("skipped");

export const silencedIn = (judged: readonly JudgedResult[]): Reported[] =>
  judged.flatMap(({ result: { position, host }, known, worst, evidence }) => {
    const grounds = evidence[0]?.grounds;
    if (worst || !grounds) return [];
    const units = evidence.slice(0, mostUnitsShown);
    return { position, host, taskKey: known.key, grounds, reason: reasonOf(grounds), fingerprint: "silenced", units };
  });
