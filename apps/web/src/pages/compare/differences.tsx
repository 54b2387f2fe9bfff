import type { Cell, Comparison, TaskOnHosts, TaskRef } from "@driftsift/contract";
import { type ReactNode, useState } from "react";
import { openResult } from "../../components/evidence/result-drawer.tsx";
import { HostNames } from "../../components/host-names.tsx";
import { Source, StateLink, TaskLink } from "../../components/links.tsx";
import { LabelledMark } from "../../components/mark.tsx";
import { Panel } from "../../components/page.tsx";
import { duration, number, plural } from "../../text/format.ts";

interface Section {
  title: string;
  /** Its counts, with what they count. */
  about: string;
  rows: ReactNode[];
}

const rowsAtOnce = 50;

function SectionPanel({ title, about, rows }: Section) {
  const [shown, setShown] = useState(rowsAtOnce);
  return (
    <Panel title={title} about={about}>
      <ul className="rows">
        {rows.slice(0, shown)}
        {rows.length > shown && (
          <li>
            <button type="button" className="plain link" onClick={() => setShown(shown + 4 * rowsAtOnce)}>
              Show more of the other {number(rows.length - shown)}
            </button>
          </li>
        )}
      </ul>
    </Panel>
  );
}

function sectionsOf(comparison: Comparison, onAllHosts: () => void): Section[] {
  const { run, other } = comparison;
  const onHosts = (title: string, items: TaskOnHosts[], noun: string, mark?: Cell) => ({
    title,
    about: `${plural(
      items.reduce((sum, { results }) => sum + results, 0),
      noun,
    )} in ${plural(new Set(items.map(({ task }) => task.id)).size, "task")}`,
    rows: items.map((item) => (
      <li key={`${item.task.id} ${item.position}`} className="row">
        <span className="small" style={{ width: 108 }}>
          <LabelledMark of={mark ?? item.verdict ?? "undecided"} />
        </span>
        <StateLink set={openResult(item.run, item.position)} className="title">
          {item.task.name}
        </StateLink>
        {mark && item.verdict && <span className="dim small">was {item.verdict}</span>}
        <span className="push" />
        <HostNames names={item.hosts} total={item.hostCount} environment={run.environment} onAll={onAllHosts} />
      </li>
    )),
  });
  const tasks = (title: string, items: TaskRef[], commit: string | null, note = "") => ({
    title,
    about: plural(items.length, "task") + note,
    rows: items.map((task) => (
      <li key={task.id} className="row apart">
        <TaskLink id={task.id} name={task.name} />
        <Source source={task.source} commit={commit} />
      </li>
    )),
  });
  const hosts = (title: string, list: Comparison["hostsAdded"], environment: string) => ({
    title,
    about: plural(list.hostCount, "host"),
    rows:
      list.hostCount === 0
        ? []
        : [
            <li key="hosts">
              <HostNames names={list.hosts} total={list.hostCount} environment={environment} onAll={onAllHosts} />
            </li>,
          ],
  });
  const slower = comparison.slower.map(({ task, durationMs, otherDurationMs }) => (
    <li key={task.id} className="row apart">
      <TaskLink id={task.id} name={task.name} />
      <span>
        from {duration(otherDurationMs)} to <strong>{duration(durationMs)}</strong>
      </span>
    </li>
  ));
  return [
    onHosts("Newly failing", comparison.newlyFailing, "failure", "failed"),
    onHosts("Newly unreachable", comparison.newlyUnreachable, "result", "unreachable"),
    onHosts("Newly changed", comparison.newlyChanged, "change"),
    onHosts("Now silenced", comparison.nowSilenced, "hidden write", "silenced"),
    onHosts("Now quiet", comparison.nowQuiet, "former change", "ok"),
    onHosts("No longer failing", comparison.noLongerFailing, "former failure", "ok"),
    onHosts("Handlers that did not fire", comparison.handlersStopped, "result", "skipped"),
    onHosts("Not observed", comparison.notObserved, "result", "not-observed"),
    tasks("Tasks added", comparison.tasksAdded, run.commit, ", with any handler that only this run notified"),
    tasks("Tasks gone", comparison.tasksGone, other.commit),
    hosts("Hosts added", comparison.hostsAdded, run.environment),
    hosts("Hosts gone", comparison.hostsGone, other.environment),
    { title: "Slower", about: plural(slower.length, "task"), rows: slower },
    onHosts("Changed in both", comparison.changedInBoth, "change"),
  ];
}

export function Differences({ comparison, onAllHosts }: { comparison: Comparison; onAllHosts: () => void }) {
  const sections = sectionsOf(comparison, onAllHosts);
  const empty = sections.filter(({ rows }) => rows.length === 0).map(({ title }) => title.toLowerCase());
  return (
    <>
      {sections.map((section) => section.rows.length > 0 && <SectionPanel key={section.title} {...section} />)}
      {empty.length > 0 && <p className="dim small">Nothing under: {empty.join(", ")}.</p>}
    </>
  );
}
