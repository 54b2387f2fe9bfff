import type { Cell, Comparison, TaskOnHosts, TaskRef } from "@driftsift/contract";
import { type ReactNode, useState } from "react";
import { openResult } from "../../components/evidence/result-drawer.tsx";
import { HostNames } from "../../components/host-names.tsx";
import { Source, StateLink, TaskLink } from "../../components/links.tsx";
import { LabelledMark } from "../../components/mark.tsx";
import { Panel } from "../../components/page.tsx";
import { duration, number } from "../../text/format.ts";

interface Section {
  title: string;
  about?: string;
  count: number;
  rows: ReactNode[];
}

const rowsAtOnce = 50;

function SectionPanel({ title, about, count, rows }: Section) {
  const [shown, setShown] = useState(rowsAtOnce);
  return (
    <Panel title={title} about={about} count={count}>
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

function sectionsOf(comparison: Comparison): Section[] {
  const { run, other } = comparison;
  const onHosts = (title: string, items: TaskOnHosts[], mark?: Cell) => ({
    title,
    count: items.length,
    rows: items.map((item) => (
      <li key={`${item.task.id} ${item.position}`} className="row">
        <span className="small" style={{ width: 108 }}>
          <LabelledMark of={mark ?? item.verdict ?? "undecided"} />
        </span>
        <StateLink set={openResult(item.run, item.position)} className="title">
          {item.task.name}
        </StateLink>
        {mark === "ok" && item.verdict && <span className="dim small">was {item.verdict}</span>}
        <span className="push" />
        <HostNames names={item.hosts} total={item.hostCount} environment={run.environment} />
      </li>
    )),
  });
  const tasks = (title: string, items: TaskRef[], commit: string | null) => ({
    title,
    about: "A handler, or an included task, shows only in the runs that called it.",
    count: items.length,
    rows: items.map((task) => (
      <li key={task.id} className="row apart">
        <TaskLink id={task.id} name={task.name} />
        <Source source={task.source} commit={commit} />
      </li>
    )),
  });
  const hosts = (title: string, list: Comparison["hostsAdded"], environment: string) => ({
    title,
    count: list.hostCount,
    rows: [
      <li key="hosts">
        <HostNames names={list.hosts} total={list.hostCount} environment={environment} />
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
    onHosts("Newly failing", comparison.newlyFailing, "failed"),
    onHosts("Newly changed", comparison.newlyChanged),
    onHosts("Now quiet", comparison.nowQuiet, "ok"),
    onHosts("Not observed", comparison.notObserved, "not-observed"),
    tasks("Tasks added", comparison.tasksAdded, run.commit),
    tasks("Tasks gone", comparison.tasksGone, other.commit),
    hosts("Hosts added", comparison.hostsAdded, run.environment),
    hosts("Hosts gone", comparison.hostsGone, other.environment),
    { title: "Slower", count: slower.length, rows: slower },
    onHosts("Changed in both", comparison.changedInBoth),
  ];
}

export function Differences({ comparison }: { comparison: Comparison }) {
  const sections = sectionsOf(comparison);
  const empty = sections.filter(({ count }) => count === 0).map(({ title }) => title.toLowerCase());
  return (
    <>
      {sections.map((section) => section.count > 0 && <SectionPanel key={section.title} {...section} />)}
      {empty.length > 0 && <p className="dim small">Nothing under: {empty.join(", ")}.</p>}
    </>
  );
}
