// What only the checkout can say of a plan.
import type { Plan } from "@driftsift/contract";
import { git } from "../delivery/job-details.ts";

/** Those of the times that an author wrote. A date in a changelog says nothing of a template. */
export const writtenAmong = (times: readonly string[]) =>
  times.filter((time) =>
    git(process.cwd(), "grep", "-lIF", "-e", time, "--", ":/", ":(top,exclude)*.md", ":(top,exclude,icase)*changelog*"),
  );

const commitOf = (name: string) =>
  git(process.cwd(), "rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`);
const mergeBase = (one: string, other: string) => git(process.cwd(), "merge-base", one, other);

/** The server holds the branch against the playbook's last run. Where that is not the branch's base, it says so. */
export function baseCaveats({ baseline }: Plan, environment: NodeJS.ProcessEnv): string[] {
  const lastRun = baseline?.commit && commitOf(baseline.commit);
  // A shallow clone cannot tell.
  if (!lastRun || !mergeBase(lastRun, "HEAD")) return [];
  const short = `\`${lastRun.slice(0, 8)}\``;
  if (mergeBase(lastRun, "HEAD") !== lastRun)
    return [
      `The branch lacks ${short}, at which the playbook last ran, so what came since may show as undone. Rebase it.`,
    ];
  const target = environment.GITHUB_BASE_REF || environment.CI_MERGE_REQUEST_TARGET_BRANCH_NAME;
  const names = target ? [`origin/${target}`] : ["origin/HEAD", "origin/main", "origin/master", "main", "master"];
  const tip = names.map(commitOf).find(Boolean);
  const base = tip && mergeBase(tip, "HEAD");
  if (!base || base === commitOf("HEAD") || mergeBase(base, lastRun) === base) return [];
  return [
    `The playbook last ran at ${short}. What was merged between that and this branch's base counts as the branch's.`,
  ];
}
