// After `-e memory_limit=1G --limit web1`, the host is just as Ansible left it, and still differs from git.
import type { Override, ReadOnly } from "../memory/shapes.ts";
import type { Difference } from "../model.ts";
import { lineHash } from "../text/hash.ts";
import { hashesIn, type Line, type LinePair } from "../text/lines.ts";
import type { Case } from "./case.ts";
import { contentDifference } from "./differences.ts";
import { commitSince, lastMatch, lastSeen, type Recalled } from "./recall.ts";

const mostLines = 20;
const hashesOf = (lines: readonly (Line | null)[]) =>
  lines
    .flatMap((line) => (line ? lineHash(line.text) : []))
    .slice(0, mostLines)
    .join("");

/** For an apply that asks for something new: what to remember, if git does not account for it. */
export function overrideBy(change: Case): Override | undefined {
  const { past, request, context, recording } = change;
  // A noisy task is never ok, so a check that finds only its noise is as near to a match as it comes.
  const wasInOrder = past?.sinceOk?.verdict === "noise" && !past.sinceOk.waiting;
  const commit = commitSince(wasInOrder ? lastSeen(change) : lastMatch(change), context);
  const variables = recording.extraVars ?? undefined;
  const mayOverride = variables ? variables.length > 0 : commit !== "moved";
  if (!mayOverride) return undefined;
  const earlier = commit === "moved" ? undefined : past?.override;
  return {
    run: { id: context.id, at: context.startedAt, commit: context.commit },
    brought: hashesOf(request.news.map(({ after }) => after)),
    undid: earlier?.undid ?? hashesOf(request.news.map(({ before }) => before)),
    digest: earlier?.digest ?? past?.digest,
    variables,
    sameCommit: commit === "same" ? 1 : undefined,
  };
}

/** The extra variables of the override that this run goes without. Null where the plugin recorded only one of them. */
function variablesDropped({ recording: { extraVars } }: Recalled, { variables }: ReadOnly<Override>): string[] | null {
  return variables && extraVars ? variables.filter((name) => !extraVars.includes(name)) : null;
}

/** A run that asks for what the override left has either repeated it, or shows that git has taken it up. */
export function outlasts(recalled: Recalled, override: ReadOnly<Override>): boolean {
  const dropped = variablesDropped(recalled, override);
  return dropped ? dropped.length === 0 : commitSince(override.run, recalled.context) !== "moved";
}

export interface Overridden {
  readonly at: string;
  readonly variables: readonly string[];
  readonly differences: readonly Difference[];
  /** Otherwise it may as well be a rollback, or a value from outside the checkout that has moved twice. */
  readonly sure: boolean;
}

/** Whether the task now asks to take back what an override brought. */
export function overridden(change: Case): Overridden | null {
  const { past, request, unit, peers } = change;
  const override = past?.override;
  if (!override || (request.kind !== "new" && request.kind !== "volatile")) return null;
  const dropped = variablesDropped(change, override);
  if (dropped?.length === 0) return null;

  const [brought, undid] = [new Set(hashesIn(override.brought)), new Set(hashesIn(override.undid))];
  const takesBack = ({ before, after }: LinePair) =>
    (!before || brought.has(lineHash(before.text))) && (!after || undid.has(lineHash(after.text)));
  const pairs = [...request.news, ...request.noise].filter(takesBack);
  const differences = pairs.map(
    ({ before, after }): Difference => ({ aspect: "line", expected: after?.text ?? null, found: before?.text ?? null }),
  );
  if (pairs.length === 0 && unit.wanted && unit.wanted === override.digest && past.digest)
    differences.push(contentDifference(unit.wanted, past.digest));
  if (differences.length === 0) return null;

  const { ok, changed } = peers.tally(unit);
  const wanted = pairs[0]?.after?.text;
  // A file with noise in it changes on every host, so there the line has to speak.
  const hasNoise = request.news.length + request.noise.length > pairs.length;
  const othersLackIt =
    ok > 0 || (hasNoise && wanted !== undefined && !wanted.includes(unit.host) && peers.askingFor(wanted) < changed);
  // Where the commit moved with the override, git may have brought the value, and taken it back since.
  const gitStoodStill = override.sameCommit === 1 || commitSince(override.run, change.context) === "same";
  if (!gitStoodStill && !othersLackIt) return null;
  return {
    at: override.run.at,
    variables: dropped ?? [],
    differences,
    sure: gitStoodStill && (dropped !== null || othersLackIt),
  };
}
