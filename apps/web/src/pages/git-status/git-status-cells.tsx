import type { Cell, GitState, GitStatus } from "@driftsift/contract";
import { Commit, PageLink } from "../../components/links.tsx";
import { Mark } from "../../components/mark.tsx";
import { Time } from "../../components/time.tsx";
import { number } from "../../text/format.ts";

export const stateLabels: Record<GitState, string> = {
  drift: "Drift",
  override: "Override",
  undecided: "Undecided",
  waiting: "Waiting",
  unknown: "Unknown",
  matches: "Matches",
};

const marks: Record<GitState, Cell> = {
  drift: "drift",
  override: "drift",
  undecided: "undecided",
  waiting: "intended",
  unknown: "not-observed",
  matches: "ok",
};

const whyUnknown: Record<NonNullable<GitStatus["unknown"]>, string> = {
  unreachable: "The last run could not reach it.",
  failed: "A task failed in the last run, and the rest were not looked at.",
  incomplete: "The last run was cut off.",
  "left-out": "The last run left tasks out.",
  uncommitted: "The last run came from a checkout with uncommitted edits.",
  silent: "No run has looked at it lately.",
  "commit-moved": "The playbook has since run at another commit, without this host.",
  rebuilt: "It was rebuilt since the last run.",
  "no-run": "No stored run says how it stands.",
};

export function StateCell({ status: { state, overdue } }: { status: GitStatus }) {
  return (
    <div className="row">
      <span className="inline">
        <Mark of={marks[state]} />
        {stateLabels[state]}
      </span>
      {overdue && <span className="tag warn">Overdue</span>}
    </div>
  );
}

const differencesShown = 4;

export function DifferencesCell({ status }: { status: GitStatus }) {
  const { differences, differenceCount, unknown, state, run } = status;
  const shown = differences.slice(0, differencesShown);
  return (
    <ul className="stack tight small" style={{ padding: "4px 0" }}>
      {shown.map(({ kind, task, taskId, since, commit, findingId }) => (
        <li key={`${kind} ${taskId}`} className="row" style={{ gap: "0 8px" }}>
          <PageLink
            page={findingId ? "review" : `tasks/${taskId}`}
            search={findingId ? { finding: findingId } : {}}
            className="link"
          >
            {task}
          </PageLink>
          <span className="dim">
            {stateLabels[kind].toLowerCase()} since <Time at={since} />
          </span>
          {kind === "waiting" && <Commit commit={commit} />}
        </li>
      ))}
      {state === "matches" && run?.commit && (
        <li className="inline dim">
          Nothing, at <Commit commit={run.commit} />
        </li>
      )}
      {differenceCount > shown.length && <li className="dim">and {number(differenceCount - shown.length)} more</li>}
      {unknown && (
        <li className="dim">
          {whyUnknown[unknown]}
          {state !== "unknown" && " More may differ."}
        </li>
      )}
    </ul>
  );
}
