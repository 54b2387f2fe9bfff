import "./summary.css";
import type { ReviewSummary } from "@driftsift/contract";
import { Button } from "@mantine/core";
import { Copy, Download, Printer } from "lucide-react";
import { lazy, Suspense } from "react";
import { type Parts, request, urlOf } from "../../api/client.ts";
import { useApi } from "../../api/hooks.ts";
import { DayFilter, FacetFilter } from "../../components/filters.tsx";
import { FindingRows } from "../../components/finding-row.tsx";
import { TaskLink } from "../../components/links.tsx";
import { Figures, Page, Panel } from "../../components/page.tsx";
import { Loaded, Loading } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { toast, toastFailure } from "../../components/toasts.tsx";
import { useProject } from "../../shell/project.ts";
import { duration, number } from "../../text/format.ts";
import { dayEdge, dayFromToday, periodIn } from "../../text/time.ts";
import { useUrlState } from "../../url/url-state.ts";
import { NoiseTags } from "../noise/noise-row.tsx";
import { CoveragePanel } from "./coverage-panel.tsx";
import { DriftPanels } from "./drift-panels.tsx";

const FoundChart = lazy(() => import("./found-chart.tsx"));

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

function Figure({ href, value, before }: { href?: string; value: string; before?: string }) {
  return (
    <>
      {href ? <a href={href}>{value}</a> : value}
      {before && <span className="figure-before">{before} before</span>}
    </>
  );
}

const timeToClose = (ms: number | null) => (ms === null ? undefined : duration(ms));

function Summary({ summary }: { summary: ReviewSummary }) {
  const { found, opened, closed, stillOpen, muted, medianTimeToCloseMs, noiseFixed, before } = summary;
  return (
    <>
      <Figures
        figures={{
          "Edits found": <Figure value={number(found)} before={number(before.found)} />,
          "New or recurring": <Figure href="#opened" value={number(opened.total)} before={number(before.opened)} />,
          Closed: <Figure href="#closed" value={number(closed.total)} before={number(before.closed)} />,
          "Still open": <Figure href="#still-open" value={number(stillOpen.total)} />,
          Muted: <Figure href="#muted" value={number(muted.total)} />,
          "Median time to close": (
            <Figure value={timeToClose(medianTimeToCloseMs) ?? "–"} before={timeToClose(before.medianTimeToCloseMs)} />
          ),
          "Noisy tasks fixed": <Figure href="#fixed" value={number(noiseFixed.length)} />,
        }}
      />
      <Panel title="Edits found" about="Counted once for each host, against the period before">
        <div className="found-chart">
          <Suspense fallback={<Loading />}>
            <FoundChart trend={summary.trend} />
          </Suspense>
        </div>
      </Panel>
      <DriftPanels drift={summary.drift} />
      <CoveragePanel summary={summary} />
      <div className="columns even">
        <div className="stack loose">
          <Findings id="opened" title="New or recurring" list={opened} />
          <Findings id="closed" title="Closed" list={closed} />
        </div>
        <div className="stack loose">
          <Findings id="still-open" title="Still open" list={stillOpen} />
          <Findings id="muted" title="Muted" list={muted} />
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
      </div>
    </>
  );
}

function Actions({ parts }: { parts: Parts<"GET /projects/:project/summary/markdown"> }) {
  async function copy() {
    await navigator.clipboard.writeText(await request("GET /projects/:project/summary/markdown", parts));
    toast({ text: "Copied as Markdown." });
  }
  const href = urlOf("GET /projects/:project/summary/markdown", parts);
  return (
    <span className="row screen-only">
      {/* Browsers withhold the clipboard from plain http. There the text opens, to be copied by hand. */}
      <Button
        onClick={() => (window.isSecureContext ? copy().catch(toastFailure) : window.open(href))}
        leftSection={<Copy />}
      >
        Copy
      </Button>
      <Button onClick={() => window.print()} leftSection={<Printer />}>
        Print
      </Button>
      <Button component="a" href={href} download="drift-review.md" leftSection={<Download />}>
        Markdown
      </Button>
    </span>
  );
}

export default function SummaryPage() {
  const [url, update] = useUrlState();
  const project = useProject().name;
  const parts = { params: { project }, query: { ...periodIn(url), environment: url.environment } };
  const summary = useApi("GET /projects/:project/summary", parts);
  const period = summary.data && (
    <>
      <span>
        What the review did from <Time at={summary.data.from} /> to <Time at={summary.data.to} />
      </span>
      <span>
        {project}, {summary.data.environment ?? "every environment"}
      </span>
      <span>Times are in {Intl.DateTimeFormat().resolvedOptions().timeZone}</span>
    </>
  );
  return (
    <Page
      title="Summary"
      about={period ?? "What the review did in a period"}
      actions={<Actions parts={parts} />}
      className="summary"
    >
      <div className="row screen-only">
        <Button onClick={() => update({ from: undefined, to: undefined })}>Last week</Button>
        <Button onClick={() => update({ from: dayEdge(dayFromToday(-30), "start"), to: undefined })}>
          Last 30 days
        </Button>
        <DayFilter name="from" label="From" />
        <DayFilter name="to" label="To" />
        <FacetFilter name="environment" />
      </div>
      <Loaded query={summary}>{(data) => <Summary summary={data} />}</Loaded>
    </Page>
  );
}
