import type { Run } from "@driftsift/contract";
import { Button, Checkbox } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { GitCompareArrows } from "lucide-react";
import { useState } from "react";
import { usePages } from "../../api/hooks.ts";
import {
  ClearFilters,
  DayFilter,
  FacetFilter,
  FlagFilter,
  SelectFilter,
  TextFilter,
} from "../../components/filters.tsx";
import { Commit, OutsideLink, PageLink, pagePath } from "../../components/links.tsx";
import { Page } from "../../components/page.tsx";
import { Caveats, ModeTag } from "../../components/run-tags.tsx";
import { Empty } from "../../components/states.tsx";
import { type Column, PagedTable } from "../../components/table.tsx";
import { Time } from "../../components/time.tsx";
import { VerdictBar } from "../../components/verdict-bar.tsx";
import { useProject } from "../../shell/project.ts";
import { duration, number, streamName } from "../../text/format.ts";
import { modeLabels } from "../../text/labels.ts";
import { localTime, periodIn } from "../../text/time.ts";
import { keyIn, useUrlState } from "../../url/url-state.ts";

const filterNames = ["playbook", "environment", "mode", "branch", "commit", "host", "from", "to", "has_drift"];

const columns: Column<Run>[] = [
  {
    title: "Started",
    width: 140,
    cell: (run) => (
      <PageLink page={`runs/${run.id}`} className="title">
        <Time at={run.startedAt} />
      </PageLink>
    ),
  },
  {
    title: "Playbook",
    cell: (run) => (
      <div className="row">
        {streamName(run)}
        <ModeTag run={run} />
        <Caveats run={run} />
      </div>
    ),
  },
  { title: "Changes", width: "25%", cell: (run) => <VerdictBar run={run.id} counts={run.verdicts} /> },
  { title: "Hosts", width: 54, wideOnly: true, cell: (run) => number(run.hosts) },
  {
    title: "Commit",
    width: "13%",
    wideOnly: true,
    cell: (run) => (
      <div className="inline" style={{ maxWidth: "100%" }} title={run.branch ?? undefined}>
        <Commit commit={run.commit} />
        <span className="dim mono truncate">{run.branch}</span>
      </div>
    ),
  },
  {
    title: "Took",
    width: 80,
    wideOnly: true,
    cell: (run) => <span className="dim small">{run.durationMs !== null && duration(run.durationMs)}</span>,
  },
  {
    title: "CI job",
    untitled: true,
    width: 62,
    wideOnly: true,
    cell: (run) => run.ciUrl && <OutsideLink href={run.ciUrl}>CI job</OutsideLink>,
  },
];

export default function RunsPage() {
  const project = useProject().name;
  const navigate = useNavigate();
  const [url] = useUrlState();
  const [picked, setPicked] = useState<Run[]>([]);
  const { playbook, environment, branch, commit, host, has_drift } = url;
  const filter = { playbook, environment, branch, commit, host, has_drift, mode: keyIn(modeLabels, url.mode) };
  const query = { ...filter, ...periodIn(url) };
  const runs = usePages("GET /projects/:project/runs", { params: { project }, query }, { keepPrevious: true });

  const [older, newer] = picked.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt));
  const picker: Column<Run> = {
    title: "Pick to compare",
    untitled: true,
    width: 40,
    cell: (run) => {
      const others = picked.filter(({ id }) => id !== run.id);
      const checked = others.length < picked.length;
      const label = `Compare ${streamName(run)} of ${localTime(run.startedAt)}`;
      return (
        <Checkbox
          size="xs"
          aria-label={label}
          checked={checked}
          onChange={() => setPicked(checked ? others : [...others.slice(-1), run])}
        />
      );
    },
  };
  const compare = (
    <Button
      variant={newer ? "filled" : "default"}
      disabled={!newer}
      leftSection={<GitCompareArrows />}
      onClick={() => navigate({ to: pagePath(project, `runs/${newer?.id}/compare`), search: { with: older?.id } })}
    >
      {newer ? "Compare the two" : `Pick ${older ? "one more" : "two"} to compare`}
    </Button>
  );

  return (
    <Page title="Runs" actions={compare}>
      <div className="row">
        <FacetFilter name="playbook" />
        <FacetFilter name="environment" />
        <FacetFilter name="branch" />
        <SelectFilter name="mode" label="Mode" unset="Any mode" labels={modeLabels} />
        <TextFilter name="host" label="Exact host name" width={150} />
        <DayFilter name="from" label="From" />
        <DayFilter name="to" label="To" />
        <FlagFilter name="has_drift" label="Has drift" />
        <ClearFilters names={filterNames} />
      </div>
      <div className="panel">
        <PagedTable
          label="Runs"
          flowing
          pages={runs}
          columns={[picker, ...columns]}
          keyOf={(run) => run.id}
          empty={
            filterNames.some((name) => url[name]) ? (
              <Empty title="No run matches">Widen the dates, or clear the filters.</Empty>
            ) : (
              <Empty title="No runs yet">
                The <PageLink page="">overview</PageLink> shows how to send one.
              </Empty>
            )
          }
        />
      </div>
    </Page>
  );
}
