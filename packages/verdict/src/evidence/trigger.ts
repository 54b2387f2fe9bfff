import type { ReadOnly, TaskMemory } from "../memory/shapes.ts";
import type { HostResult, RunTask } from "../observe/run.ts";
import type { EarlierResult, HostProgress } from "./progress.ts";

/** How far back a trigger is looked for, so that a long run does not cost its square. */
export const mostSuspects = 200;

const vocabularies = new WeakMap<RunTask, ReadonlySet<string>>();

/** The words of a task's name and target: "Reload nginx" shares one with what notifies it. */
function wordsOf(task: RunTask): ReadonlySet<string> {
  let words = vocabularies.get(task);
  if (!words) {
    const text = `${task.name.slice(0, 300).replace(/^\S+ : /, "")} ${task.results[0]?.units[0]?.target?.name ?? ""}`;
    words = new Set(text.toLowerCase().match(/\b(?!the\b|etc\b)[a-z]{3,}/g));
    vocabularies.set(task, words);
  }
  return words;
}

const answers = new WeakMap<RunTask, Map<RunTask, boolean>>();

/** Whether a task changed only on hosts where `follower` then ran. */
function alwaysFollowed(task: RunTask, follower: RunTask): boolean {
  const known = answers.get(follower) ?? new Map<RunTask, boolean>();
  const ran = follower.peers.hostsThatRan;
  const answer = known.get(task) ?? task.results.every(({ host, status }) => status !== "changed" || ran.has(host));
  answers.set(follower, known.set(task, answer));
  return answer;
}

/** What speaks for a change as the trigger. Each sign from the history outweighs all that follow it; the last three are hints. */
const weights = {
  samePlay: 32,
  neverWentUnfollowed: 16,
  noHandler: 8,
  suspected: 4,
  sameRole: 3,
  sharesWord: 2,
  configures: 1,
};

/** The change that most likely set a task off. The plugin knows; otherwise the history narrows it down. */
export function triggerOf(
  follower: HostResult,
  known: ReadOnly<TaskMemory>,
  progress: HostProgress,
): EarlierResult | undefined {
  const notifiedBy = follower.hints?.notifiedBy;
  const told = notifiedBy && progress.changes.findLast(({ result }) => notifiedBy.includes(result.entry.id));
  if (told) return told;
  const named = follower.task.definition?.afterChangeOf;
  const askedAbout = named && progress.changes.findLast(({ result }) => named.includes(result.task));
  if (askedAbout) return askedAbout;

  const words = [...wordsOf(follower.task)];
  const [cleared, suspects] = [new Set(known.cleared), new Set(known.suspects)];
  let best: { score: number; change: EarlierResult } | undefined;
  for (const change of progress.changes.slice(-mostSuspects)) {
    const { task, play } = change.result;
    if (task === follower.task) continue;
    const { kind } = task.module;
    const score =
      (play === follower.play ? weights.samePlay : 0) +
      (!cleared.has(change.known.key) && alwaysFollowed(task, follower.task) ? weights.neverWentUnfollowed : 0) +
      (change.known.handler ? 0 : weights.noHandler) +
      (suspects.has(change.known.key) ? weights.suspected : 0) +
      (task.role === follower.task.role ? weights.sameRole : 0) +
      (words.some((word) => wordsOf(task).has(word)) ? weights.sharesWord : 0) +
      (kind === "whole-file" || kind === "lines" || kind === "packages" ? weights.configures : 0);
    if (score >= (best?.score ?? 0)) best = { score, change };
  }
  return best?.change;
}
