import { type PlanSummary, planHeadline } from "@driftsift/contract";
import { usePages } from "../../api/hooks.ts";
import { Commit, PageLink } from "../../components/links.tsx";
import { Page } from "../../components/page.tsx";
import { Empty } from "../../components/states.tsx";
import { type Column, PagedTable } from "../../components/table.tsx";
import { Time } from "../../components/time.tsx";
import { useProject } from "../../shell/project.ts";
import { streamName } from "../../text/format.ts";

const columns: Column<PlanSummary>[] = [
  {
    title: "Branch",
    width: "22%",
    cell: ({ id, branch }) => (
      <PageLink page={`plans/${id}`} className="title">
        {branch ?? "(no branch)"}
      </PageLink>
    ),
  },
  { title: "Checked", width: 136, cell: ({ startedAt }) => <Time at={startedAt} /> },
  { title: "Playbook", width: "18%", cell: (plan) => <span className="dim">{streamName(plan)}</span> },
  { title: "Outcome", cell: (plan) => <span className="small">{planHeadline(plan)}</span> },
  { title: "Commit", width: 110, wideOnly: true, cell: ({ commit }) => <Commit commit={commit} /> },
];

export default function PlansPage() {
  const plans = usePages("GET /projects/:project/plans", { params: { project: useProject().name } });
  return (
    <Page title="Plans" about="What merging a branch would do. A plan changes no finding.">
      <div className="panel">
        <PagedTable
          label="Plans"
          flowing
          pages={plans}
          columns={columns}
          keyOf={({ id }) => id}
          empty={
            <Empty title="No plans yet">
              Run <code>driftsift plan -- ansible-playbook site.yml</code> on a branch, or in a pull request's job.
            </Empty>
          }
        />
      </div>
    </Page>
  );
}
