// A finding as it stood at any time, from its steps and the decisions on it. Nothing that came later plays a part.
import type { Step } from "./steps.ts";
import {
  type Account,
  type Decision,
  entryKey,
  type HostCondition,
  muteTest,
  openStanding,
  overrule,
  type RunMark,
  type Standing,
  unresolved,
} from "./tracked.ts";

export interface DatedDecision extends Decision {
  readonly at: string;
  /** When it was undone. A decision and its undoing are both void from then on. */
  readonly voidFrom: string | null;
}

/** In the order in which they took effect. */
export type Happening = Step | DatedDecision;

/** One edit on one host, from the run that found it to the one that saw it end. */
export interface Spell {
  readonly host: string;
  readonly fingerprint: string;
  partOf: readonly string[];
  readonly run: RunMark;
  readonly account: Omit<Account, "fingerprint" | "hosts"> | undefined;
  /** Since when it has counted. Null if a person's other verdict has always stood for it. */
  countsFrom: string | null;
  end: { readonly how: "corrected" | "gone" | "replaced"; readonly at: string } | null;
}

export interface Past {
  /** Null until a run or a person has set one. */
  standing: Standing | null;
  overruled?: string[];
  readonly openings: string[];
  readonly closings: { readonly openedAt: string; readonly at: string; readonly standing: Standing }[];
  readonly spells: Spell[];
  /** The latest of each host's evidence, by `entryKey`. */
  readonly latest: Map<string, Spell>;
}

function turn(past: Past, standing: Standing, at: string): void {
  const wasOpen = past.openings.length > past.closings.length;
  if (!wasOpen && unresolved.includes(standing.state)) past.openings.push(at);
  if (wasOpen && standing.state === "closed")
    past.closings.push({ openedAt: past.openings.at(-1) ?? at, at, standing });
  past.standing = standing;
}

function takeStep(past: Past, { run, standing, moves }: Step, at: string): void {
  if (standing) turn(past, { ...standing, mutes: past.standing?.mutes ?? [] }, at);
  for (const { fingerprint, partOf, condition, hosts, overruled, account } of moves) {
    const isSighting = condition === "present" || condition === "corrected";
    for (const host of hosts) {
      let spell = past.latest.get(entryKey(host, fingerprint));
      if (isSighting && spell?.end !== null) {
        spell = { host, fingerprint, partOf, run, account, countsFrom: overruled ? null : run.startedAt, end: null };
        overrule(past, { [fingerprint]: overruled });
        past.spells.push(spell);
        past.latest.set(entryKey(host, fingerprint), spell);
      }
      if (spell && isSighting) spell.partOf = partOf;
      if (spell && condition !== "present") spell.end ??= { how: condition, at: run.startedAt };
    }
  }
}

/** As `applyDecision` has it: a mute does not take out of the queue what a late run brought. */
function inViewOfSpells(past: Past, standing: Standing): Standing {
  if (standing.state !== "muted") return standing;
  const statusOf = statusTest({ ...past, standing });
  return [...past.latest.values()].some((spell) => statusOf(spell) === "live")
    ? { ...standing, state: "open" }
    : standing;
}

export function pastAt(happenings: readonly Happening[], time: string): Past {
  const past: Past = { standing: null, openings: [], closings: [], spells: [], latest: new Map() };
  // A run that was uploaded after a decision can have started before it, and still cannot turn the finding earlier.
  let clock = "";
  for (const each of happenings) {
    const at = "run" in each ? each.run.startedAt : each.at;
    const turns = !("run" in each) || each.standing !== undefined;
    if (turns && at > clock) clock = at;
    if (at > time) continue;
    if ("run" in each) {
      takeStep(past, clock > time ? { ...each, standing: undefined } : each, clock);
      continue;
    }
    overrule(past, each.overrules);
    const holds = each.voidFrom === null || each.voidFrom > time;
    const isUndoing = each.voidFrom === at;
    for (const spell of holds || isUndoing ? past.latest.values() : [])
      if (each.overrules?.[spell.fingerprint] === false) spell.countsFrom ??= at;
    if (holds && clock <= time) turn(past, inViewOfSpells(past, each.standing), clock);
  }
  return past;
}

export type SpellStatus = "live" | "muted" | "closed" | "wrong-verdict" | "corrected" | "gone" | "replaced";

/** `closed` is drift that a person closed, and that no run has yet seen put right. */
export function statusTest({ standing, overruled }: Past): (spell: Spell) => SpellStatus {
  const { state, mutes } = standing ?? openStanding;
  const muted = muteTest(mutes);
  const ignored = new Set(overruled);
  return ({ host, fingerprint, partOf, end }) => {
    if (ignored.has(fingerprint)) return "wrong-verdict";
    if (end) return end.how;
    if (muted(host, fingerprint, ...partOf)) return "muted";
    return state === "closed" ? "closed" : "live";
  };
}

/** Its hosts and what was said of them, in the shape that a finding has them. */
export function hostsThen({ spells: all, openings }: Past): { hosts: HostCondition[]; accounts: Account[] } {
  const opened = openings.at(-1) ?? "";
  const counted = all.filter(({ countsFrom }) => countsFrom !== null);
  const latest = [...new Map(counted.map((spell) => [entryKey(spell.host, spell.fingerprint), spell])).values()];
  const unreplaced = latest.filter(({ end }) => end?.how !== "replaced");
  const lasting = unreplaced.length ? unreplaced : latest;
  const sinceOpened = lasting.filter(({ end }) => !end || end.at >= opened);
  const spells = sinceOpened.length ? sinceOpened : lasting;
  return {
    hosts: spells.map(({ host, fingerprint, end, partOf }) => {
      return [host, fingerprint, !end ? "present" : end.how === "corrected" ? end.how : "gone", ...partOf];
    }),
    accounts: spells.flatMap(({ host, fingerprint, account }) =>
      account ? { ...account, fingerprint, hosts: [host] } : [],
    ),
  };
}
