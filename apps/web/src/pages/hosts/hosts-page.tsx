import type { Host } from "@driftsift/contract";
import { Navigate } from "@tanstack/react-router";
import { usePages } from "../../api/hooks.ts";
import { ClearFilters, FacetFilter, SelectFilter, TextFilter } from "../../components/filters.tsx";
import { PageLink, pagePath } from "../../components/links.tsx";
import { Mark } from "../../components/mark.tsx";
import { Page, Tabs } from "../../components/page.tsx";
import { Empty } from "../../components/states.tsx";
import { type Column, PagedTable } from "../../components/table.tsx";
import { Ago } from "../../components/time.tsx";
import { useProject } from "../../shell/project.ts";
import { number, plural } from "../../text/format.ts";
import { keyIn, useUrlState } from "../../url/url-state.ts";
import { HostTags } from "./host-tags.tsx";

const shows = { active: "Active", unreachable: "Unreachable", silent: "Silent", retired: "Retired", all: "All" };
const sorts = { name: "By name", "last-seen": "By last seen" };
const none = <span className="dim">0</span>;

const columns: Column<Host>[] = [
  {
    title: "Host",
    cell: (host) => (
      <div className="row">
        <PageLink page={`hosts/${host.id}`} className="title">
          {host.name}
        </PageLink>
        <HostTags host={host} />
      </div>
    ),
  },
  {
    title: "Environment",
    width: "14%",
    wideOnly: true,
    cell: (host) => <span className="dim">{host.environment}</span>,
  },
  {
    title: "Open drift",
    width: 92,
    cell: ({ name, environment, openDrift }) =>
      openDrift === 0 ? (
        none
      ) : (
        <PageLink page="review" search={{ host: name, environment, kind: "drift" }} className="inline title alarm">
          <Mark of="drift" />
          {number(openDrift)}
        </PageLink>
      ),
  },
  {
    title: "Drift ever seen",
    width: 120,
    wideOnly: true,
    cell: ({ id, driftCount }) =>
      driftCount === 0 ? (
        none
      ) : (
        <PageLink page={`hosts/${id}`} search={{ has_drift: "true" }} className="link">
          {plural(driftCount, "change")}
        </PageLink>
      ),
  },
  { title: "Last drift", width: 110, wideOnly: true, cell: (host) => <Ago at={host.lastDriftAt} /> },
  { title: "Last clean", width: 110, wideOnly: true, cell: (host) => <Ago at={host.lastCleanAt} /> },
  { title: "Last seen", width: 96, cell: (host) => <Ago at={host.lastSeenAt} /> },
];

export default function HostsPage() {
  const project = useProject().name;
  const [url] = useUrlState();
  const show = keyIn(shows, url.show) ?? (url.name ? "all" : "active");
  const query = {
    q: url.q,
    name: url.name,
    environment: url.environment,
    group: url.group,
    show,
    sort: keyIn(sorts, url.sort),
  };
  const hosts = usePages("GET /projects/:project/hosts", { params: { project }, query }, { keepPrevious: true });

  // A run knows its hosts by name alone, so its links come through here.
  const named = url.name && !hosts.outdated && hosts.first?.total === 1 && hosts.first.items[0];
  if (named) return <Navigate to={pagePath(project, `hosts/${named.id}`)} replace />;

  return (
    <Page title="Hosts">
      <Tabs
        label="Which hosts"
        labels={shows}
        counts={hosts.outdated ? undefined : { [show]: hosts.first?.total }}
        current={show}
        stateOf={(key) => ({ show: key === "active" ? undefined : key })}
      />
      <div className="row">
        <TextFilter name="q" label="Filter by name" width={240} />
        <FacetFilter name="environment" />
        <FacetFilter name="group" />
        <SelectFilter name="sort" label="Order" unset="Most drift first" labels={sorts} />
        <ClearFilters names={["q", "name", "environment", "group"]} />
      </div>
      <div className="panel">
        <PagedTable
          label="Hosts"
          pages={hosts}
          columns={columns}
          keyOf={(host) => host.id}
          empty={
            <Empty title="No hosts here">
              A host is listed once a run names it. Try another tab, or clear the filters.
            </Empty>
          }
        />
      </div>
    </Page>
  );
}
