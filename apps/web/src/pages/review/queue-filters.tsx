import type { FindingState, Sent } from "@driftsift/contract";
import { ClearFilters, FacetFilter, FlagFilter, SelectFilter, TextFilter } from "../../components/filters.tsx";
import { Tabs } from "../../components/page.tsx";
import { kindLabels, stateLabels } from "../../text/labels.ts";
import { keyIn, type UrlState } from "../../url/url-state.ts";

const tabs = { unresolved: "Unresolved", ...stateLabels };
export const filterNames = ["kind", "assignee", "environment", "playbook", "group", "host", "present", "sensitive"];

export function filterOf(url: UrlState) {
  const { assignee, environment, playbook, group, host } = url;
  const state = keyIn(tabs, url.state) ?? "unresolved";
  return {
    state,
    kind: keyIn(kindLabels, url.kind) ?? "needs-review",
    assignee,
    environment,
    playbook,
    group,
    host,
    condition: url.present === "true" ? "present" : undefined,
    sensitive: url.sensitive === "true" ? "true" : undefined,
  } satisfies Sent<"GET /projects/:project/findings", "query">;
}

export const belongsIn = (tab: keyof typeof tabs, state: FindingState) =>
  tab === "unresolved" ? state === "open" || state === "acknowledged" : tab === state;

export const countIn = (counts: Record<FindingState, number>) => ({
  ...counts,
  unresolved: counts.open + counts.acknowledged,
});

export function QueueFilters({
  tab,
  counts,
}: {
  tab: keyof typeof tabs;
  counts: Record<FindingState, number> | undefined;
}) {
  return (
    <div className="queue-filters">
      <Tabs
        label="State"
        labels={tabs}
        counts={counts && countIn(counts)}
        current={tab}
        stateOf={(key) => ({ state: key === "unresolved" ? undefined : key, finding: undefined })}
      />
      <div className="row">
        <SelectFilter name="kind" label="Kind" unset="All but noise" labels={kindLabels} />
        <SelectFilter name="assignee" label="Whose" unset="Anybody's" labels={{ me: "Mine", none: "Unassigned" }} />
        <FacetFilter name="environment" />
        <FacetFilter name="playbook" />
        <FacetFilter name="group" />
        <TextFilter name="host" label="Exact host name" width={160} />
        <FlagFilter name="present" label="Still present" />
        <FlagFilter name="sensitive" label="Sensitive" />
        <ClearFilters names={filterNames} />
      </div>
    </div>
  );
}
