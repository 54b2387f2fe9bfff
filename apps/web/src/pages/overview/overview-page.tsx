import "./overview.css";
import type { Overview } from "@driftsift/contract";
import { lazy, Suspense } from "react";
import { useApi } from "../../api/hooks.ts";
import { FacetFilter } from "../../components/filters.tsx";
import { FindingRows } from "../../components/finding-row.tsx";
import { PageLink, TaskLink } from "../../components/links.tsx";
import { Mark } from "../../components/mark.tsx";
import { Page, Panel } from "../../components/page.tsx";
import { Sentence } from "../../components/sentence.tsx";
import { Empty, Loaded, Loading } from "../../components/states.tsx";

import { useProject } from "../../shell/project.ts";
import { number } from "../../text/format.ts";
import { causeLabel } from "../../text/labels.ts";
import { useUrlState } from "../../url/url-state.ts";
import { MissingHosts, Playbooks } from "./coverage.tsx";
import { FirstRun } from "./first-run.tsx";
import { Headline } from "./headline.tsx";
import { TrendKey } from "./trend-key.tsx";

const TrendChart = lazy(() => import("./trend-chart.tsx"));

interface Section {
  overview: Overview;
  environment: string | undefined;
}

function OpenDrift({ overview: { openDrift, unresolved }, environment }: Section) {
  const links = (["undecided", "silenced", "drift"] as const).map(
    (kind) =>
      unresolved[kind] > 0 && (
        <PageLink key={kind} page="review" search={{ kind, environment }} className="link" style={{ marginLeft: 6 }}>
          {kind === "drift" ? `Review all ${number(unresolved.drift)}` : `${number(unresolved[kind])} ${kind}`}
        </PageLink>
      ),
  );
  return (
    <Panel title="Open drift" count={unresolved.drift} about="From every run, until closed" actions={links}>
      {openDrift.length > 0 ? (
        <FindingRows findings={openDrift} />
      ) : (
        <Empty title="No drift is waiting">
          A nightly <code>--check --diff</code> run finds a hand edit before the next deploy erases it.
        </Empty>
      )}
    </Panel>
  );
}

function Noisiest({ overview: { noisiest }, environment }: Section) {
  const report = (
    <PageLink page="noise" search={{ environment }} className="link">
      Full report
    </PageLink>
  );
  return (
    <Panel title="Noisiest tasks" actions={report}>
      {noisiest.length === 0 && <p className="padded dim">No task is known to be noisy.</p>}
      <ul className="rows">
        {noisiest.map((item) => (
          <li key={item.taskId} className="lead-mark">
            <Mark of="noise" />
            <div>
              <TaskLink id={item.taskId} name={item.task} />
              <p className="dim small">
                {causeLabel(item.cause)}. <Sentence text={item.cost.summary} />
              </p>
            </div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function Trend({ trend }: Pick<Overview, "trend">) {
  return (
    <Panel title="Changes over time" about="A bar opens its run">
      <div className="trend">
        <Suspense fallback={<Loading />}>
          <TrendChart trend={trend} />
        </Suspense>
      </div>
      <TrendKey />
    </Panel>
  );
}

function Dashboard({ project }: { project: string }) {
  const [{ environment }] = useUrlState();
  const query = useApi(
    "GET /projects/:project/overview",
    { params: { project }, query: { environment } },
    { refetchInterval: 300_000 },
  );
  return (
    <Page title="Overview" actions={<FacetFilter name="environment" />}>
      <Loaded query={query}>
        {(overview) => (
          <>
            <Headline overview={overview} environment={environment} />
            <div className="columns">
              <div className="stack loose">
                <OpenDrift overview={overview} environment={environment} />
                <Noisiest overview={overview} environment={environment} />
              </div>
              <div className="stack loose">
                <Trend trend={overview.trend} />
                <Playbooks streams={overview.streams} />
                <MissingHosts overview={overview} environment={environment} />
              </div>
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

export default function OverviewPage() {
  const { name, hasRuns } = useProject();
  return hasRuns ? <Dashboard project={name} /> : <FirstRun />;
}
