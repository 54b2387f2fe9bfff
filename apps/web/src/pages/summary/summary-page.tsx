import type { ReviewSummary } from "@driftsift/contract";
import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import { urlOf } from "../../api/client.ts";
import { useApi } from "../../api/hooks.ts";
import { DayFilter } from "../../components/filters.tsx";
import { FindingRows } from "../../components/finding-row.tsx";
import { TaskLink } from "../../components/links.tsx";
import { Figures, Page, Panel } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { useProject } from "../../shell/project.ts";
import { duration, number } from "../../text/format.ts";
import { dayEdge, dayFromToday } from "../../text/time.ts";
import { useUrlState } from "../../url/url-state.ts";
import { NoiseTags } from "../noise/noise-row.tsx";

function Findings({ id, title, list }: { id: string; title: string; list: ReviewSummary["opened"] }) {
  return (
    <div id={id}>
      <Panel
        title={title}
        count={list.total}
        about={list.total > list.items.length && `The first ${list.items.length}`}
      >
        {list.total > 0 ? <FindingRows findings={list.items} /> : <p className="padded dim">None.</p>}
      </Panel>
    </div>
  );
}

function Summary({ summary }: { summary: ReviewSummary }) {
  const { opened, closed, stillOpen, medianTimeToCloseMs, noiseFixed } = summary;
  return (
    <>
      <Figures
        figures={{
          "New or recurring": <a href="#opened">{number(opened.total)}</a>,
          Closed: <a href="#closed">{number(closed.total)}</a>,
          "Still open": <a href="#still-open">{number(stillOpen.total)}</a>,
          "Median time to close": medianTimeToCloseMs === null ? "–" : duration(medianTimeToCloseMs),
          "Noisy tasks fixed": <a href="#fixed">{number(noiseFixed.length)}</a>,
        }}
      />
      <div className="columns even">
        <div className="stack loose">
          <Findings id="opened" title="New or recurring" list={opened} />
          <Findings id="closed" title="Closed" list={closed} />
          <Panel title="Noisy tasks fixed" count={noiseFixed.length}>
            <ul className="rows" id="fixed">
              {noiseFixed.length === 0 && <li className="dim">None.</li>}
              {noiseFixed.map((item) => (
                <li key={item.taskId} className="row">
                  <TaskLink id={item.taskId} name={item.task} />
                  <NoiseTags item={item} />
                </li>
              ))}
            </ul>
          </Panel>
        </div>
        <Findings id="still-open" title="Still open" list={stillOpen} />
      </div>
    </>
  );
}

export default function SummaryPage() {
  const [url, update] = useUrlState();
  const parts = {
    params: { project: useProject().name },
    query: { from: dayEdge(url.from, "start"), to: dayEdge(url.to, "end") },
  };
  const summary = useApi("GET /projects/:project/summary", parts);
  const period = summary.data && (
    <span>
      What the review did from <Time at={summary.data.from} /> to <Time at={summary.data.to} />
    </span>
  );
  const download = (
    <Button
      component="a"
      href={urlOf("GET /projects/:project/summary/markdown", parts)}
      download="drift-review.md"
      leftSection={<Download />}
    >
      Markdown
    </Button>
  );
  return (
    <Page title="Summary" about={period ?? "What the review did in a period"} actions={download}>
      <div className="row">
        <Button onClick={() => update({ from: undefined, to: undefined })}>Last week</Button>
        <Button onClick={() => update({ from: dayFromToday(-30), to: undefined })}>Last 30 days</Button>
        <DayFilter name="from" label="From" />
        <DayFilter name="to" label="To" />
      </div>
      <Loaded query={summary}>{(data) => <Summary summary={data} />}</Loaded>
    </Page>
  );
}
