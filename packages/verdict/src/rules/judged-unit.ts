import type { About } from "../evidence/about.ts";
import type { Case } from "../evidence/case.ts";
import { differencesShown, factsOf, fingerprintOf, thingOf } from "../evidence/facts.ts";
import { lastCheckWithout } from "../evidence/last-clean.ts";
import { lastMatch, lookedAt, type Recalled, targetName } from "../evidence/recall.ts";
import type { Difference, Fact, Grounds, RunRef, Verdict, Window } from "../model.ts";
import { digestOf } from "../text/hash.ts";
import { withoutHost } from "../text/wording.ts";
import { engine1Fingerprint } from "./engine-1-fingerprint.ts";
import { judge } from "./index.ts";
import type { Ruling } from "./rule.ts";
import { waitingSince } from "./waiting.ts";

/** A changed unit's verdict, with its evidence. */
export interface JudgedUnit {
  /** Its memory moves on as soon as it is remembered. */
  readonly change: Case;
  readonly neverMatched: boolean;
  readonly verdict: Verdict;
  readonly grounds: Grounds;
  readonly facts: readonly Fact[];
  readonly fingerprint: string;
  readonly engine1Fingerprint: string | undefined;
  /** The last run found the same, and did not put it right. */
  readonly continues: boolean;
  /** The last run found the same, whether or not it put it right. */
  readonly seenBefore: boolean;
  /** Where its window starts, as a key of the host's runs, if that is after the last match. */
  readonly cleanIn: number | undefined;
  readonly window: Window | null;
  readonly returns: number;
  /** The first check that asked for something new, since which nothing was applied. */
  readonly waiting: RunRef | null;
}

export const aboutUnit = (recalled: Recalled): About => ({
  target: targetName(recalled),
  action: recalled.unit.module.action,
  predicted: recalled.predicted,
});

/** A sentence has room for no more. */
const factsNamed = 2;

/** One of each aspect, so that a long edit does not crowd out a new owner; and a replaced line says more than a new one. */
function toName(facts: readonly Fact[]): Difference[] {
  const lines = facts.filter(({ aspect }) => aspect === "line");
  const line = lines.find(({ expected, found }) => expected !== null && found !== null) ?? lines[0];
  const others = facts.filter(({ aspect }) => aspect !== "line");
  const named = line
    ? [line, ...others, ...lines.filter((each) => each !== line && lines.length === factsNamed)]
    : others;
  return named.slice(0, factsNamed).map(({ thing: _, ...difference }) => difference);
}

type Evidence = Pick<JudgedUnit, "facts" | "fingerprint" | "engine1Fingerprint">;

/** Only drift and undecided changes have facts: nobody decides on the details of the rest. */
function evidenceOf(change: Case, ruling: Ruling): Evidence {
  const { verdict, cause, differences, asSeenBefore } = ruling;
  const { host } = change.unit;
  if (verdict !== "drift" && verdict !== "undecided") {
    const fingerprint =
      verdict === "intended" ? digestOf(`${verdict}\n${withoutHost(thingOf(change), host)}`) : (cause ?? verdict);
    return { facts: [], fingerprint, engine1Fingerprint: undefined };
  }
  const before = asSeenBefore ? change.past?.sinceOk : undefined;
  const facts = before
    ? (before.facts ?? factsOf(change, []))
    : factsOf(change, differences ?? differencesShown(change));
  return {
    facts,
    fingerprint: before?.fingerprint ?? fingerprintOf(verdict, facts, host),
    engine1Fingerprint: before ? before.engine1Fingerprint : engine1Fingerprint(change, ruling),
  };
}

export function judgeUnit(change: Case): JudgedUnit {
  const { past } = change;
  const ruling = judge(change);
  const { rule, verdict, cause } = ruling;
  const { facts, fingerprint, engine1Fingerprint } = evidenceOf(change, ruling);

  const last = past?.sinceOk;
  const sameEvidence = last?.fingerprint
    ? last.fingerprint === fingerprint
    : last?.engine1Fingerprint === engine1Fingerprint;
  const seenBefore = last?.verdict === verdict && sameEvidence;
  const continues = seenBefore && last.pending !== undefined;
  const hasBaseline = verdict === "drift" && lastMatch(change) !== undefined;
  const cleanIn = hasBaseline ? (continues ? last.before : lastCheckWithout(change, facts)) : undefined;
  const clean =
    verdict === "drift" ? (change.host.memory.runs[cleanIn ?? -1] ?? ruling.clean ?? lastMatch(change)) : undefined;
  const to = continues && last.pending === "yes" ? last.since : lookedAt(change);
  const window = clean ? { from: clean.at, fromRun: clean.id, to } : null;
  const returns = verdict === "drift" ? (past?.returns ?? 0) : 0;

  const ofDrift = window && {
    window: { from: window.from, to },
    returns,
    facts: toName(facts),
    factCount: facts.length,
  };
  const grounds = { rule, cause, values: { ...aboutUnit(change), ...ofDrift, ...ruling.values } };
  return {
    change,
    neverMatched: !lastMatch(change),
    verdict,
    grounds,
    facts,
    fingerprint,
    engine1Fingerprint,
    continues,
    seenBefore,
    cleanIn,
    window,
    returns,
    waiting: waitingSince(change, ruling),
  };
}
