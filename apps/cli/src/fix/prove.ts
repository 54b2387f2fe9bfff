// Tries fixes on the hosts until a whole patch has run with nothing to object to.
import type { Checkout } from "../checkout/checkout.ts";
import type { ApplyTwice, Outcome } from "./hosts.ts";
import { entriesOf, hasChanged, type NoisyTask, noisyTasksIn } from "./noisy-task.ts";
import { dropClashes, editsOf, giveUpFix, type Repair, repairOf } from "./repair.ts";
import type { ReadyFix } from "./site.ts";

export interface Proof {
  readonly repairs: readonly Repair[];
  /** The last run. With a fault that no fix explains, nothing is proved. */
  readonly last: Outcome;
}

export const noisyIn = ({ judged }: Outcome) => judged.flatMap(({ run, report }) => noisyTasksIn(run, report));

const entriesFor = ({ noisy: { finding, entry: own } }: Repair, { judged }: Outcome) =>
  judged
    .flatMap(({ run }) => entriesOf(run).map((each) => ({ ...each, run })))
    .filter(({ entry }) => entry.path === own.path || entry.path?.endsWith(`/${finding.source}`));

const changesIn = (outcome: Outcome, repair: Repair) =>
  entriesFor(repair, outcome).some(({ entry }) => hasChanged(entry));

const runsIn = (outcome: Outcome, repair: Repair) =>
  entriesFor(repair, outcome).some(({ entry }) => entry.results.some(({ status }) => status !== "skipped"));

const findingsIn = ({ judged }: Outcome) => judged.flatMap(({ report }) => report.findings);

/** Where something failed, even if the failure was ignored or rescued, or wrote and reported ok. */
function troubleIn(outcome: Outcome): Map<string, string> {
  const failed = outcome.judged
    .flatMap(({ run }) => entriesOf(run))
    .filter(({ entry }) => entry.results.some(({ status }) => status === "failed"))
    .map(({ entry }) => [`failed /${entry.path}`, `"${entry.name}" failed`] as const);
  const silenced = findingsIn(outcome)
    .filter(({ kind }) => kind === "silenced")
    .map(({ source, task }) => [`silenced /${source}`, `"${task}" wrote and reported ok`] as const);
  return new Map([...failed, ...silenced]);
}

/** Why a fix that caused no trouble is still no good. */
function objectionTo(repair: Repair, first: Outcome, last: Outcome): string | undefined {
  const [fix] = repair.fixes;
  if (fix?.rehearses && changesIn(first, repair))
    return "a check showed that it would not leave the hosts as the task had";
  if (changesIn(last, repair)) return "the task still changed";
  const mayChange = repair.proved || fix?.changesOnce || fix?.followsOthers;
  if (!mayChange && changesIn(first, repair)) return "it did not leave the hosts as the task had";
  return undefined;
}

/** Silence alone is not enough, since some tasks settle by themselves after a few runs. */
function noteThoseQuietedToo(repairs: readonly Repair[], last: Outcome): void {
  const names = repairs.flatMap(({ fixes }) => fixes[0]?.alsoQuiets ?? []);
  for (const repair of repairs) {
    const isNamed = repair.fixes.length === 0 && names.includes(repair.noisy.entry.name);
    if (isNamed && !changesIn(last, repair)) repair.quietedByAnother = true;
  }
}

export async function prove(
  checkout: Checkout,
  applyTwice: ApplyTwice,
  before: Outcome,
  noisy: readonly NoisyTask[],
  isWanted: (task: NoisyTask) => boolean,
): Promise<Proof> {
  let last = before;
  const knownTrouble = new Set(troubleIn(before).keys());
  const repairs = noisy.map((task) => repairOf(checkout, task));
  for (const repair of repairs) {
    const didRun = runsIn(last, repair);
    while (!didRun && repair.fixes.length > 0) giveUpFix(repair, "the command does not run this task");
  }
  let lastTried = "[]";
  /** Halved while trouble cannot be laid at one fix's door. */
  let mostUnproved = Number.POSITIVE_INFINITY;

  for (;;) {
    dropClashes(checkout, repairs);
    const unproved = repairs.filter(({ fixes, proved }) => fixes.length > 0 && !proved).slice(0, mostUnproved);
    const tried = repairs.filter((repair) => repair.proved || unproved.includes(repair));
    const edits = editsOf(tried);
    // After a fix is dropped the rest run again, which also puts back whatever that fix did to the hosts.
    if (unproved.length === 0 && JSON.stringify(edits) === lastTried) {
      noteThoseQuietedToo(repairs, last);
      return { repairs, last };
    }
    lastTried = JSON.stringify(edits);
    const trial = await applyTwice(edits, (outcome) => !tried.some((repair) => changesIn(outcome, repair)));
    const { first } = trial;
    last = trial.last;

    const trouble = [...troubleIn(first), ...troubleIn(last)].filter(([place]) => !knownTrouble.has(place));
    if (findingsIn(last).some(({ kind }) => kind === "unreachable") || (last.fault && unproved.length === 0))
      return { repairs, last };
    if ((last.fault || trouble.length > 0) && unproved.length > 0) {
      const atFault = unproved.filter((repair) =>
        trouble.some(([place]) => place.endsWith(`/${repair.noisy.finding.source}`)),
      );
      // Halving would take many runs to blame each fix in turn for what fails without any of them.
      if (atFault.length === 0 && unproved.length > 1 && mostUnproved === Number.POSITIVE_INFINITY) {
        const rest = editsOf(repairs.filter(({ proved }) => proved));
        lastTried = JSON.stringify(rest);
        last = (await applyTwice(rest, () => true)).last;
        const [, stays] = trouble.find(([place]) => troubleIn(last).has(place)) ?? [];
        for (const repair of stays ? unproved : []) {
          while (repair.fixes.length > 0) giveUpFix(repair, `${stays}, and still does without the patch`);
        }
      }
      const culprits = atFault.length > 0 || unproved.length > 1 ? atFault : unproved;
      for (const repair of culprits) giveUpFix(repair, trouble[0]?.[1] ?? last.fault?.reasons.join(", ") ?? "");
      mostUnproved = culprits.length > 0 ? Number.POSITIVE_INFINITY : Math.ceil(unproved.length / 2);
      continue;
    }

    mostUnproved = Number.POSITIVE_INFINITY;
    // A restart that followed a noisy task is not at fault while that task has another fix to try.
    const awaitsAnotherFix = tried.some(
      (repair) =>
        !repair.fixes[0]?.followsOthers &&
        changesIn(last, repair) &&
        (repair.fixes[0]?.onlyAsks || repair.fixes.length > 1),
    );
    for (const repair of tried) {
      const objection = objectionTo(repair, first, last);
      if (repair.fixes[0]?.onlyAsks) repairs[repairs.indexOf(repair)] = withAnswer(checkout, repair, last);
      else if (objection && awaitsAnotherFix && repair.fixes[0]?.followsOthers) repair.proved = false;
      else if (objection) giveUpFix(repair, objection);
      else if (repair.fixes[0]?.rehearses) repair.fixes.shift();
      else repair.proved = true;
    }
    // Noise that comes by chance may have missed the first two runs.
    const isNew = (task: NoisyTask) =>
      isWanted(task) && !repairs.some(({ noisy }) => noisy.finding.source === task.finding.source);
    const foundNow = last === first ? [] : noisyIn(last).filter(isNew);
    repairs.push(...foundNow.map((task) => repairOf(checkout, task)));
  }
}

/** The repair made anew from the run that its question was put to. It may not ask again. */
function withAnswer(checkout: Checkout, repair: Repair, outcome: Outcome): Repair {
  const [answered] = entriesFor(repair, outcome);
  const again = repairOf(checkout, { ...repair.noisy, ...answered });
  const isNew = ({ onlyAsks, summary }: ReadyFix) =>
    !onlyAsks && !repair.obstacles.some((each) => each.endsWith(summary));
  return { ...again, fixes: again.fixes.filter(isNew), obstacles: [...repair.obstacles, ...again.obstacles] };
}
