import "./noise.css";
import type { NoiseItem } from "@driftsift/contract";
import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import { urlOf } from "../../api/client.ts";
import { useApi, usePages } from "../../api/hooks.ts";
import { ClearFilters, FacetFilter, SelectFilter } from "../../components/filters.tsx";
import { LoadMore } from "../../components/load-more.tsx";
import { Page, Panel, Tabs } from "../../components/page.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { useProject } from "../../shell/project.ts";
import { causeLabel } from "../../text/labels.ts";
import { keyIn, useUrlState } from "../../url/url-state.ts";
import { NoiseRow, noiseStatusLabels } from "./noise-row.tsx";

const groupings = {
  cause: (item: NoiseItem) => causeLabel(item.cause),
  role: (item: NoiseItem) => item.role ?? "Outside any role",
};

const whenEmpty: Record<NoiseItem["status"], string> = {
  noisy: "No task here is known to report changed for nothing. Most causes take two or three runs with --diff to show.",
  fixed: "Once a noisy task turns quiet, it moves here with the run that proved it.",
  silenced: "A task moves here when it reports ok and still writes, as with changed_when: false on a write.",
  "not-observed": "A noisy task moves here while runs skip it.",
  removed: "A noisy task moves here when it leaves the playbook.",
};

function Groups({ items, by }: { items: NoiseItem[]; by: ((item: NoiseItem) => string) | undefined }) {
  const list = (members: NoiseItem[]) => (
    <ol className="rows">
      {members.map((item) => (
        <NoiseRow key={item.taskId} item={item} openByDefault={item === items[0]} />
      ))}
    </ol>
  );
  if (!by) return <div className="panel">{list(items)}</div>;
  return [...new Set(items.map(by))].map((title) => {
    const members = items.filter((item) => by(item) === title);
    return (
      <Panel key={title} title={title} count={members.length}>
        {list(members)}
      </Panel>
    );
  });
}

export default function NoisePage() {
  const params = { project: useProject().name };
  const [url] = useUrlState();
  const status = keyIn(noiseStatusLabels, url.status) ?? "noisy";
  const causes = useApi("GET /causes", {}).data?.items ?? [];
  const query = { status, cause: url.cause, playbook: url.playbook, environment: url.environment };
  const report = usePages("GET /projects/:project/noise", { params, query }, { keepPrevious: true });
  const grouping = keyIn(groupings, url.group);
  const exports = (["csv", "markdown"] as const).map((format) => (
    <Button
      key={format}
      component="a"
      href={urlOf("GET /projects/:project/noise/export", { params, query: { ...query, format } })}
      download={`flaky-changed.${format === "csv" ? "csv" : "md"}`}
      leftSection={<Download />}
    >
      {format === "csv" ? "CSV" : "Markdown"}
    </Button>
  ));
  return (
    <Page
      title="Flaky changed"
      about="Tasks that report changed though nobody touched anything. The most costly come first."
      actions={exports}
    >
      <Tabs
        label="Status"
        labels={noiseStatusLabels}
        counts={report.first?.counts}
        current={status}
        stateOf={(key) => ({ status: key === "noisy" ? undefined : key })}
      />
      <div className="row">
        <FacetFilter name="playbook" />
        <FacetFilter name="environment" />
        <SelectFilter
          name="cause"
          label="Cause"
          unset="All causes"
          labels={Object.fromEntries(causes.map(({ id }) => [id, causeLabel(id)]))}
        />
        <SelectFilter
          name="group"
          label="Grouping"
          unset="Not grouped"
          labels={{ cause: "Group by cause", role: "Group by role" }}
        />
        <ClearFilters names={["playbook", "environment", "cause"]} />
      </div>
      <Loaded query={report}>
        {(items) =>
          items.length > 0 ? (
            <Groups items={items} by={grouping && groupings[grouping]} />
          ) : (
            <div className="panel">
              <Empty title="No tasks here">{whenEmpty[status]}</Empty>
            </div>
          )
        }
      </Loaded>
      <LoadMore pages={report} onScroll />
    </Page>
  );
}
