import "./task.css";
import type { NoiseItem, TaskDetail } from "@driftsift/contract";
import { lazy, Suspense } from "react";
import { useApi } from "../../api/hooks.ts";
import { ResultDrawer } from "../../components/evidence/result-drawer.tsx";
import { PageLink, Source } from "../../components/links.tsx";
import { Page, Panel } from "../../components/page.tsx";
import { Sentence } from "../../components/sentence.tsx";
import { Loaded, Loading } from "../../components/states.tsx";
import { useProject } from "../../shell/project.ts";
import { number, streamName } from "../../text/format.ts";
import { usePathPart } from "../../url/url-state.ts";
import { NoiseAdvice } from "../noise/noise-advice.tsx";
import { NoiseTags } from "../noise/noise-row.tsx";
import { GridPanel } from "./grid-panel.tsx";

const CausePage = lazy(() => import("./cause-page.tsx"));

function Noise({ item }: { item: NoiseItem }) {
  return (
    <div className="columns even">
      <Panel title="Why it is noise" actions={<NoiseTags item={item} />}>
        <div className="padded stack">
          <p>
            <Sentence text={item.reason} />
          </p>
          <p className="dim">
            <Sentence text={item.cost.summary} />
          </p>
          <NoiseAdvice item={item} />
        </div>
      </Panel>
      <Suspense fallback={<Loading />}>
        <CausePage cause={item.cause} />
      </Suspense>
    </div>
  );
}

function Task({ task }: { task: TaskDetail }) {
  const { playbook, environment, targets } = task;
  const about = (
    <>
      <PageLink page="runs" search={{ playbook, environment }} className="link">
        {streamName(task)}
      </PageLink>
      <span className="mono">{task.module}</span>
      {task.handler && <span>handler</span>}
      <Source source={task.source} commit={task.commit} />
      {targets.length > 0 && (
        <span>
          manages <span className="mono">{targets.slice(0, 4).join(", ")}</span>
          {targets.length > 4 && ` and ${number(targets.length - 4)} more`}
        </span>
      )}
    </>
  );
  const findings = task.findings.map(({ id, kind, state }) => (
    <PageLink
      key={id}
      page="review"
      search={{ finding: id }}
      className={kind === "drift" && state === "open" ? "tag bad" : "tag"}
    >
      Finding: {kind}, {state}
    </PageLink>
  ));
  return (
    <Page title={task.name || "(unnamed task)"} about={about} actions={findings}>
      <GridPanel task={task.id} />
      {task.noise && <Noise item={task.noise} />}
      <ResultDrawer />
    </Page>
  );
}

export default function TaskPage() {
  const query = useApi("GET /projects/:project/tasks/:id", {
    params: { project: useProject().name, id: usePathPart("id") },
  });
  return <Loaded query={query}>{(task) => <Task task={task} />}</Loaded>;
}
