import type { Result, RunDetail, Status } from "@driftsift/contract";
import { usePages } from "../../api/hooks.ts";
import { cellOf, openResult } from "../../components/evidence/result-drawer.tsx";
import { ClearFilters, SelectFilter, TextFilter } from "../../components/filters.tsx";
import { StateLink } from "../../components/links.tsx";
import { LabelledMark } from "../../components/mark.tsx";
import { Empty } from "../../components/states.tsx";
import { type Column, PagedTable } from "../../components/table.tsx";
import { proofLabels } from "../../text/labels.ts";
import { keyIn, useUrlState } from "../../url/url-state.ts";

const statusLabels: Record<Status, string> = {
  changed: "Changed",
  failed: "Failed",
  unreachable: "Unreachable",
  ok: "Ok",
  skipped: "Skipped",
};

export function Results({ run }: { run: RunDetail }) {
  const [url] = useUrlState();
  const query = {
    q: url.q,
    host: url.host,
    task: url.task,
    status: keyIn(statusLabels, url.status),
    proof: keyIn(proofLabels, url.proof),
  };
  const results = usePages("GET /runs/:id/results", { params: { id: run.id }, query }, { keepPrevious: true });
  const columns: Column<Result>[] = [
    { title: "Result", width: 124, cell: (result) => <LabelledMark of={cellOf(result)} /> },
    {
      title: "Task",
      cell: (result) => (
        <StateLink set={openResult(run.id, result.position)} className="title">
          {result.task || "(unnamed task)"}
        </StateLink>
      ),
    },
    { title: "Host", width: "24%", cell: ({ host }) => <span className="mono">{host}</span> },
    { title: "Module", width: "18%", wideOnly: true, cell: ({ module }) => <span className="mono dim">{module}</span> },
  ];
  if (run.proofs)
    columns.push({ title: "Proved", width: 100, wideOnly: true, cell: ({ proof }) => proof && proofLabels[proof] });
  return (
    <>
      <div className="row">
        <TextFilter name="q" label="Search hosts, tasks and output" width={280} />
        <SelectFilter name="status" label="Status" unset="Any status" labels={statusLabels} />
        {run.proofs && <SelectFilter name="proof" label="What it proved" unset="Any proof" labels={proofLabels} />}
        {url.host && <span className="tag">Only {url.host}</span>}
        {url.task && <span className="tag">Only one task</span>}
        <ClearFilters names={Object.keys(query)} />
      </div>
      <div className="panel">
        <PagedTable
          label="Results"
          pages={results}
          columns={columns}
          keyOf={(result) => result.position}
          empty={<Empty title="No result to show">Try fewer words, or clear the filters.</Empty>}
        />
      </div>
    </>
  );
}
