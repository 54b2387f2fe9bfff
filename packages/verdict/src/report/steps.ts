// What one run did to the findings that people review. Steps are stored, and with the decisions they are a finding's past.
import { accountsIn } from "./accounts.ts";
import {
  type Account,
  type Condition,
  entryKey,
  type FindingKind,
  findingKey,
  type HostCondition,
  needsReview,
  type Review,
  type RunMark,
  type Standing,
  type Tracked,
} from "./tracked.ts";
import type { News } from "./tracker.ts";

/** Hosts on which one piece of evidence came, or went. `replaced` is by other evidence on the same host. */
export interface Move {
  readonly fingerprint: string;
  readonly partOf: readonly string[];
  readonly condition: Condition | "replaced";
  readonly hosts: string[];
  readonly overruled: boolean;
  /** For drift or doubt that the run saw. */
  readonly account?: Omit<Account, "fingerprint" | "hosts">;
}

export interface Step {
  readonly run: RunMark;
  /** Where the run raised the finding, or moved its state. */
  readonly standing?: Omit<Standing, "mutes">;
  readonly moves: readonly Move[];
}

export interface FindingStep {
  readonly taskKey: string;
  readonly kind: FindingKind;
  readonly subject: string;
  readonly step: Step;
}

type Before = Pick<Tracked, "hosts" | "accounts" | "standing">;

function movesBetween(before: Omit<Before, "standing"> | undefined, after: Tracked): Move[] {
  const [accountBefore, accountAfter] = [accountsIn(before ?? {}), accountsIn(after)];
  const earlier = new Map(before?.hosts.map((entry) => [entryKey(entry[0], entry[1]), entry]));
  const overruled = new Set(after.overruled);
  const moves = new Map<string, Move>();
  function add([host, fingerprint, , ...partOf]: HostCondition, condition: Move["condition"], whole?: Account) {
    const account = whole && { grounds: whole.grounds, window: whole.window, things: whole.things };
    const common = { fingerprint, partOf, condition, overruled: overruled.has(fingerprint), account };
    const key = JSON.stringify(common);
    moves.get(key)?.hosts.push(host) ?? moves.set(key, { ...common, hosts: [host] });
  }
  for (const entry of after.hosts) {
    const [host, fingerprint, condition] = entry;
    const was = earlier.get(entryKey(host, fingerprint));
    earlier.delete(entryKey(host, fingerprint));
    const account = condition === "gone" ? undefined : accountAfter(entry);
    // An apply that corrects the same edit every night finds it made anew each time.
    const isAnew = was && account && account.window?.to !== accountBefore(was)?.window?.to;
    if (was?.[2] !== condition || isAnew || (condition === "present" && was.length !== entry.length))
      add(entry, condition, account);
  }
  for (const entry of earlier.values()) if (entry[2] === "present") add(entry, "replaced");
  return [...moves.values()];
}

/** Call it before the run is tracked, and its answer after. */
export function watchSteps(review: Review, run: RunMark): (news: readonly News[]) => FindingStep[] {
  const reviewed = () => review.findings.filter(({ kind }) => needsReview.includes(kind));
  // Tracking replaces these, and never changes them in place.
  const before = new Map(reviewed().map((each): [string, Before] => [findingKey(each), { ...each }]));
  return (news) => {
    const raised = new Set(news.map(({ finding }) => finding));
    return reviewed().flatMap((finding) => {
      const was = before.get(findingKey(finding));
      const moves = was?.hosts === finding.hosts ? [] : movesBetween(was, finding);
      const { mutes: _, ...standing } = finding.standing;
      const turned = raised.has(finding) || was?.standing.state !== standing.state;
      if (!turned && !moves.length) return [];
      const { taskKey, kind, subject = "" } = finding;
      return { taskKey, kind, subject, step: { run, standing: turned ? standing : undefined, moves } };
    });
  };
}

/** They stand for all that led to a finding, where the runs that did so were pruned before steps were kept. */
export function stepsTo(finding: Tracked): Step[] {
  const { mutes: _, ...standing } = finding.standing;
  const opening = {
    run: { ...finding.firstSeen, startedAt: finding.openedAt },
    standing: { state: "open", reason: null, resolution: null, closedAt: null },
    moves: movesBetween(undefined, finding),
  } as const;
  const closing = finding.events.at(-1);
  return closing?.kind === "closed-itself" && standing.state === "closed"
    ? [opening, { run: closing.run, standing, moves: [] }]
    : [opening];
}
