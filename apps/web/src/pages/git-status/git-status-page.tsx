import type { GitStatus } from "@driftsift/contract";
import { Button } from "@mantine/core";
import { usePages } from "../../api/hooks.ts";
import { ClearFilters, FacetFilter, FlagFilter, TextFilter } from "../../components/filters.tsx";
import { PageLink } from "../../components/links.tsx";
import { Page, Tabs } from "../../components/page.tsx";
import { Empty } from "../../components/states.tsx";
import { type Column, PagedTable } from "../../components/table.tsx";
import { Ago } from "../../components/time.tsx";
import { useProject } from "../../shell/project.ts";
import { streamName } from "../../text/format.ts";
import { keyIn, useUrlState } from "../../url/url-state.ts";
import { DifferencesCell, StateCell, stateLabels } from "./git-status-cells.tsx";

const columns: Column<GitStatus>[] = [
  {
    title: "Host",
    width: "15%",
    cell: ({ host, hostId }) => (
      <PageLink page={`hosts/${hostId}`} className="title">
        {host}
      </PageLink>
    ),
  },
  {
    title: "Playbook",
    width: "19%",
    cell: ({ playbook, environment }) => (
      <span className="dim">{playbook ? streamName({ playbook, environment }) : environment}</span>
    ),
  },
  { title: "State", width: 170, cell: (status) => <StateCell status={status} /> },
  { title: "What differs", cell: (status) => <DifferencesCell status={status} /> },
  {
    title: "Last run",
    width: 96,
    wideOnly: true,
    cell: ({ run, host }) =>
      run && (
        <PageLink page={`runs/${run.id}`} search={{ host }}>
          <Ago at={run.startedAt} />
        </PageLink>
      ),
  },
];

export default function GitStatusPage() {
  const project = useProject().name;
  const [url] = useUrlState();
  const { q, environment, playbook, group, host } = url;
  const state = keyIn(stateLabels, url.state);
  const query = { state, q, environment, playbook, group, host, overdue: url.overdue === "true" ? "true" : undefined };
  const pages = usePages("GET /projects/:project/git-status", { params: { project }, query }, { keepPrevious: true });
  const counts = pages.first?.counts;
  return (
    <Page
      title="Differs from git"
      about="Each host against each of its playbooks, as the last runs found it."
      actions={
        <Button component={PageLink} page="differences">
          Compare environments or hosts
        </Button>
      }
    >
      <Tabs
        label="State"
        labels={{ all: "All", ...stateLabels }}
        counts={counts && { ...counts, all: Object.values(counts).reduce((sum, count) => sum + count, 0) }}
        current={state ?? "all"}
        stateOf={(key) => ({ state: key === "all" ? undefined : key })}
      />
      <div className="row">
        <TextFilter name="q" label="Filter by host" width={240} />
        <FacetFilter name="environment" />
        <FacetFilter name="playbook" />
        <FacetFilter name="group" />
        <FlagFilter name="overdue" label="Overdue" />
        <ClearFilters names={["q", "environment", "playbook", "group", "host", "overdue"]} />
      </div>
      <div className="panel">
        <PagedTable
          label="Hosts and playbooks"
          flowing
          pages={pages}
          columns={columns}
          keyOf={(status) => `${status.hostId} ${status.playbook}`}
          empty={<Empty title="No hosts here">Try another tab, or clear the filters.</Empty>}
        />
      </div>
    </Page>
  );
}
