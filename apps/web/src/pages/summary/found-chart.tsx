import type { ReviewSummary } from "@driftsift/contract";
import { Bar, BarChart, CartesianGrid, Legend, Tooltip, XAxis, YAxis } from "recharts";
import { axis } from "../../components/chart-axis.ts";
import { localTime } from "../../text/time.ts";

const dayName = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

/** A step that does not start at midnight holds parts of two days. */
function nameOf(time: unknown): string {
  const date = new Date(String(time));
  return date.getHours() + date.getMinutes() === 0 ? dayName.format(date) : localTime(String(time));
}

export default function FoundChart({ trend }: Pick<ReviewSummary, "trend">) {
  return (
    <BarChart
      responsive
      width="100%"
      height="100%"
      data={trend}
      maxBarSize={22}
      barGap={1}
      margin={{ top: 6, right: 4 }}
      aria-label="Edits found over time, in this period and the one before"
    >
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis dataKey="from" {...axis} minTickGap={24} height={24} tickFormatter={nameOf} />
      <YAxis {...axis} width={36} allowDecimals={false} />
      <Tooltip
        cursor={{ fill: "var(--sunken)" }}
        isAnimationActive={false}
        labelFormatter={(time) => `From ${nameOf(time)}`}
        contentStyle={{ background: "var(--surface)", borderColor: "var(--line)" }}
        itemStyle={{ color: "var(--text)" }}
      />
      <Legend iconSize={10} itemSorter="dataKey" formatter={(name) => <span className="dim small">{name}</span>} />
      <Bar name="This period" dataKey="found" fill="var(--drift-fill)" isAnimationActive={false} />
      <Bar name="The period before" dataKey="foundBefore" fill="var(--noise-fill)" isAnimationActive={false} />
    </BarChart>
  );
}
