import type { Overview } from "@driftsift/contract";
import { useNavigate } from "@tanstack/react-router";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { axis } from "../../components/chart-axis.ts";
import { pagePath } from "../../components/links.tsx";
import { LabelledMark } from "../../components/mark.tsx";
import { verdictOrder } from "../../components/verdict-bar.tsx";
import { useProject } from "../../shell/project.ts";
import { number, streamName } from "../../text/format.ts";
import { localTime } from "../../text/time.ts";
import { layerFill } from "./trend-key.tsx";

type Point = Overview["trend"][number];

const compact = new Intl.NumberFormat("en", { notation: "compact" });

function Tip({ run }: { run: Point | undefined }) {
  if (!run) return null;
  return (
    <div className="panel trend-tip small" data-run={run.id}>
      <strong>{streamName(run)}</strong>
      <p className="dim">
        {localTime(run.startedAt)}, {run.mode}
      </p>
      {verdictOrder
        .filter((verdict) => run.verdicts[verdict] > 0)
        .map((verdict) => (
          <div key={verdict} className="row apart">
            <LabelledMark of={verdict} /> {number(run.verdicts[verdict])}
          </div>
        ))}
    </div>
  );
}

export default function TrendChart({ trend }: { trend: Point[] }) {
  const project = useProject().name;
  const navigate = useNavigate();
  const runOf = (id: unknown) => trend.find((run) => run.id === id);
  const open = (id: unknown) => runOf(id) && navigate({ to: pagePath(project, `runs/${id}`) });
  return (
    <figure
      style={{ height: "100%" }}
      // Recharts moves its tip with the arrow keys, and has no event for choosing the bar under it.
      onKeyDownCapture={({ key, currentTarget }) =>
        key === "Enter" && open(currentTarget.querySelector<HTMLElement>("[data-run]")?.dataset.run)
      }
    >
      <BarChart
        responsive
        width="100%"
        height="100%"
        data={trend}
        barCategoryGap="14%"
        maxBarSize={28}
        margin={{ top: 6, right: 4 }}
        aria-label="Changes in each run, by verdict. The arrow keys choose a run, and Enter opens it."
        onClick={({ activeLabel }) => open(activeLabel)}
      >
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          dataKey="id"
          {...axis}
          minTickGap={48}
          height={24}
          tickFormatter={(id) => {
            const run = runOf(id);
            return run ? localTime(run.startedAt) : "";
          }}
        />
        <YAxis {...axis} width={44} allowDecimals={false} tickFormatter={(value) => compact.format(value)} />
        <Tooltip
          cursor={{ fill: "var(--sunken)" }}
          isAnimationActive={false}
          content={({ label }) => <Tip run={runOf(label)} />}
        />
        {verdictOrder.map((verdict) => (
          <Bar
            key={verdict}
            dataKey={`verdicts.${verdict}`}
            stackId="changes"
            fill={layerFill(verdict)}
            isAnimationActive={false}
          />
        ))}
      </BarChart>
    </figure>
  );
}
