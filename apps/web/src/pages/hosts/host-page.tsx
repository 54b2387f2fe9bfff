import type { Host, HostRun } from "@driftsift/contract";
import { request } from "../../api/client.ts";
import { useApi, usePages } from "../../api/hooks.ts";
import { FlagFilter } from "../../components/filters.tsx";
import { FindingRows } from "../../components/finding-row.tsx";
import { DialogButton } from "../../components/form.tsx";
import { Commit, PageLink } from "../../components/links.tsx";
import { Figures, Page, Panel } from "../../components/page.tsx";
import { ModeTag } from "../../components/run-tags.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { type Column, PagedTable } from "../../components/table.tsx";
import { Ago, Time } from "../../components/time.tsx";
import { VerdictBar } from "../../components/verdict-bar.tsx";
import { useProject } from "../../shell/project.ts";
import { number, plural } from "../../text/format.ts";
import { usePathPart, useUrlState } from "../../url/url-state.ts";
import { HostTags } from "./host-tags.tsx";

function HostActions({ host }: { host: Host }) {
  const params = { project: useProject().name, id: host.id };
  const edit = (body: { rebuilt?: boolean; retired?: boolean }) => () =>
    request("PATCH /projects/:project/hosts/:id", { params, body });
  const retire = host.retired ? "Bring back" : "Retire";
  return (
    <>
      <DialogButton
        label="Mark rebuilt"
        title={`Was ${host.name} rebuilt?`}
        submit="Mark rebuilt"
        onSubmit={edit({ rebuilt: true })}
      >
        <p>Its baseline starts anew: what the next run sets up on it is not taken for drift. Its history stays.</p>
      </DialogButton>
      {host.rebuiltAt && (
        <DialogButton
          label="Undo the mark"
          title={`Was ${host.name} not rebuilt after all?`}
          submit="Undo the mark"
          onSubmit={edit({ rebuilt: false })}
        >
          <p>
            The mark of <Time at={host.rebuiltAt} /> goes, and the runs since then are judged again against the old
            baseline.
          </p>
        </DialogButton>
      )}
      <DialogButton
        label={retire}
        title={`${retire} ${host.name}?`}
        submit={retire}
        onSubmit={edit({ retired: !host.retired })}
      >
        <p>
          {host.retired
            ? "It is listed as active again, and reported if it goes silent."
            : "It is no longer reported as silent. Its history stays, and you can bring it back."}
        </p>
      </DialogButton>
    </>
  );
}

function Timeline({ host }: { host: Host }) {
  const [{ has_drift }] = useUrlState();
  const params = { project: useProject().name, id: host.id };
  const runs = usePages(
    "GET /projects/:project/hosts/:id/runs",
    { params, query: { has_drift } },
    { keepPrevious: true },
  );
  const columns: Column<HostRun>[] = [
    {
      title: "Started",
      width: 136,
      cell: ({ run }) => (
        <PageLink page={`runs/${run.id}`} search={{ host: host.name }} className="title">
          <Time at={run.startedAt} />
        </PageLink>
      ),
    },
    {
      title: "Playbook",
      cell: ({ run, failed, unreachable }) => (
        <div className="row">
          {run.playbook}
          <ModeTag run={run} />
          {failed > 0 && <span className="tag bad">{number(failed)} failed</span>}
          {unreachable && <span className="tag bad">Unreachable</span>}
        </div>
      ),
    },
    {
      title: "Changes",
      width: "27%",
      cell: ({ run, verdicts }) => <VerdictBar run={run.id} counts={verdicts} host={host.name} />,
    },
    {
      title: "Drift in",
      width: "28%",
      wideOnly: true,
      cell: ({ driftTasks }) => <span className="small">{driftTasks.join(", ")}</span>,
    },
    { title: "Commit", width: 110, wideOnly: true, cell: ({ run }) => <Commit commit={run.commit} /> },
  ];
  return (
    <Panel title="Timeline" about="Every playbook" actions={<FlagFilter name="has_drift" label="Has drift" />}>
      <PagedTable
        label="Timeline"
        flowing
        pages={runs}
        columns={columns}
        keyOf={({ run }) => run.id}
        empty={
          <Empty title="No runs to show">
            {has_drift ? "No stored run found drift on this host." : "No stored run names this host."}
          </Empty>
        }
      />
    </Panel>
  );
}

function HostView({ host }: { host: Host }) {
  const project = useProject();
  const filter = { host: host.name, environment: host.environment };
  const query = { ...filter, state: "unresolved", kind: "needs-review", limit: 5 } as const;
  const findings = useApi("GET /projects/:project/findings", { params: { project: project.name }, query }).data;
  const heading = (
    <span className="row">
      {host.name} <HostTags host={host} />
    </span>
  );
  const about = (
    <>
      <span>Environment: {host.environment}</span>
      {host.groups.length > 0 && <span>Groups: {host.groups.join(", ")}</span>}
      <PageLink page="git-status" search={filter} className="link">
        Against git
      </PageLink>
      <PageLink
        page="differences"
        search={{ left: host.environment, right: host.environment, left_host: host.name }}
        className="link"
      >
        Compare with another host
      </PageLink>
      {host.rebuiltAt && (
        <span>
          Rebuilt <Time at={host.rebuiltAt} />
        </span>
      )}
    </>
  );
  return (
    <Page title={host.name} heading={heading} about={about} actions={project.canReview && <HostActions host={host} />}>
      <Figures
        figures={{
          "Last seen": <Ago at={host.lastSeenAt} />,
          "Last clean": <Ago at={host.lastCleanAt} />,
          "Last drift": <Ago at={host.lastDriftAt} />,
          "Drift ever seen": (
            <PageLink page={`hosts/${host.id}`} search={{ has_drift: "true" }}>
              {plural(host.driftCount, "change")}
            </PageLink>
          ),
        }}
      />
      {findings && findings.items.length > 0 && (
        <Panel
          title="To review"
          count={findings.counts.open + findings.counts.acknowledged}
          actions={
            <PageLink page="review" search={filter} className="link">
              Open in the queue
            </PageLink>
          }
        >
          <FindingRows findings={findings.items} />
        </Panel>
      )}
      <Timeline host={host} />
    </Page>
  );
}

export default function HostPage() {
  const query = useApi("GET /projects/:project/hosts/:id", {
    params: { project: useProject().name, id: usePathPart("id") },
  });
  return <Loaded query={query}>{(host) => <HostView host={host} />}</Loaded>;
}
