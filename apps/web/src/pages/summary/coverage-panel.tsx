import type { Coverage, ReviewSummary } from "@driftsift/contract";
import { Panel } from "../../components/page.tsx";
import { number, plural, streamName } from "../../text/format.ts";

const dayMs = 86_400_000;
/** Past this, a host's days are counted and not drawn. */
const mostDaysDrawn = 62;
const namesShown = 30;
const signs = { checked: "✓", unreachable: "×", unchecked: "·" };

function daysOf({ from, to }: ReviewSummary): string[] {
  const [first, last] = [Math.floor(Date.parse(from) / dayMs), Math.floor(Date.parse(to) / dayMs)];
  const length = last - first < mostDaysDrawn ? last - first + 1 : 0;
  return Array.from({ length }, (_, index) => new Date((first + index) * dayMs).toISOString().slice(0, 10));
}

function Hosts({ hosts, days }: { hosts: Coverage["hosts"][number]; days: readonly string[] }) {
  const { names, environment, checked, unreachable } = hosts;
  const stateOn = (day: string) =>
    checked.includes(day) ? "checked" : unreachable.includes(day) ? "unreachable" : "unchecked";
  return (
    <li className="coverage-hosts">
      <p className="small">
        <span className="mono">{names.slice(0, namesShown).join(", ")}</span>
        {names.length > namesShown && ` and ${number(names.length - namesShown)} more`}
        {environment !== "default" && <span className="dim"> in {environment}</span>}
        <br />
        <span className={checked.length ? "dim" : "alarm"}>
          {checked.length ? `Checked on ${plural(checked.length, "day")}` : "Not checked"}
          {unreachable.length > 0 && `, unreachable on ${plural(unreachable.length, "day")}`}
        </span>
      </p>
      <div className="coverage-days">
        {days.map((day) => (
          <span
            key={day}
            role="img"
            aria-label={`${day}: ${stateOn(day)}`}
            title={`${day}: ${stateOn(day)}`}
            data-state={stateOn(day)}
          >
            {Number(day.slice(8))}
            <b>{signs[stateOn(day)]}</b>
          </span>
        ))}
      </div>
    </li>
  );
}

export function CoveragePanel({ summary }: { summary: ReviewSummary }) {
  const { hosts, hostCount, checkedHostCount, runs, blind, partialRuns } = summary.coverage;
  const days = daysOf(summary);
  const gaps = [
    ...blind.map(
      (each) => `${each.task} (${streamName(each)}) cannot be predicted in a dry run: ${plural(each.runs, "run")}.`,
    ),
    partialRuns.leftOut > 0 && `${plural(partialRuns.leftOut, "run")} left tasks out.`,
    partialRuns.incomplete > 0 && `${plural(partialRuns.incomplete, "run")} stopped before the recap.`,
    partialRuns.failures > 0 &&
      `${plural(partialRuns.failures, "run")} had a failed task, after which a host may go unchecked.`,
    "Whatever no task manages.",
  ];
  return (
    <Panel
      title="Coverage"
      about={`${number(checkedHostCount)} of ${plural(hostCount, "host")} checked, in ${plural(runs, "run")}. Days are in UTC.`}
    >
      <ul className="rows">
        {hosts.map((each) => (
          <Hosts key={`${each.environment} ${each.names[0]}`} hosts={each} days={days} />
        ))}
        <li className="stack tight">
          <h3>What the checks were blind to</h3>
          <ul className="small coverage-gaps">{[...new Set(gaps)].map((gap) => gap && <li key={gap}>{gap}</li>)}</ul>
        </li>
      </ul>
    </Panel>
  );
}
