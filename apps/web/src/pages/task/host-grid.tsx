import type { TaskGrid } from "@driftsift/contract";
import { useVirtualizer } from "@tanstack/react-virtual";
import { Eye, Play } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { openResult } from "../../components/evidence/result-drawer.tsx";
import { PageLink } from "../../components/links.tsx";
import { Mark } from "../../components/mark.tsx";
import { Time } from "../../components/time.tsx";
import { cellLabels } from "../../text/labels.ts";
import { localTime } from "../../text/time.ts";
import { useUrlState } from "../../url/url-state.ts";

const rowHeight = 28;
const headHeight = 112;
const steps: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
};

interface HostGridProps {
  runs: TaskGrid["runs"];
  rows: TaskGrid["items"];
  total: number;
  onNearEnd: (() => void) | undefined;
}

/** Draws only the rows in view. Its cells are one tab stop, and the arrow keys move among them. */
export function HostGrid({ runs, rows, total, onNearEnd }: HostGridProps) {
  const [, update] = useUrlState();
  const scroller = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState({ row: 0, column: runs.length - 1 });
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    scrollMargin: headHeight,
    overscan: 12,
  });
  const items = virtualizer.getVirtualItems();
  const [first, last] = [items[0]?.index ?? 0, items.at(-1)?.index ?? 0];
  const tabRow = Math.min(Math.max(cursor.row, first), last);
  const times = runs.map(({ startedAt }) => localTime(startedAt));

  useEffect(() => {
    if (last > rows.length - 50) onNearEnd?.();
  }, [last, rows.length, onNearEnd]);
  // The newest run is the last column, which a narrow screen would hide.
  useEffect(() => {
    scroller.current?.scrollTo({ left: scroller.current.scrollWidth });
  }, []);

  const move = (event: KeyboardEvent, row: number, column: number) => {
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    const target = `${Math.min(Math.max(row + step[0], 0), last)} ${column + step[1]}`;
    scroller.current?.querySelector<HTMLElement>(`[data-cell="${target}"]`)?.focus();
  };

  return (
    <div ref={scroller} className="grid-scroller">
      <table className="grid" aria-label="Hosts by runs" aria-rowcount={total + 1}>
        <thead>
          <tr style={{ height: headHeight }}>
            <th scope="col">Host</th>
            {runs.map((run) => (
              <th key={run.id} scope="col">
                <PageLink page={`runs/${run.id}`} className="grid-run">
                  {run.mode === "check" ? <Eye aria-label="Check" /> : <Play aria-label="Apply" />}
                  <Time at={run.startedAt} />
                </PageLink>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr style={{ height: first * rowHeight }} />
          {rows.slice(first, last + 1).map(({ host, cells, positions }, offset) => (
            <tr key={host} style={{ height: rowHeight }} aria-rowindex={first + offset + 2}>
              <th scope="row" className="mono" title={host}>
                {host}
              </th>
              {runs.map((run, column) => {
                const [row, cell, position] = [
                  first + offset,
                  cells[column] ?? "not-observed",
                  positions[column] ?? null,
                ];
                const label = `${host}, ${times[column]}: ${cellLabels[cell]}`;
                return (
                  <td key={run.id}>
                    <button
                      type="button"
                      className={`plain grid-cell ${cell}`}
                      data-cell={`${row} ${column}`}
                      title={label}
                      aria-label={label}
                      aria-disabled={position === null}
                      tabIndex={row === tabRow && column === cursor.column ? 0 : -1}
                      onFocus={() => setCursor({ row, column })}
                      onKeyDown={(event) => move(event, row, column)}
                      onClick={() => position !== null && update(openResult(run.id, position))}
                    >
                      <Mark of={cell} />
                    </button>
                  </td>
                );
              })}
            </tr>
          ))}
          <tr style={{ height: (rows.length - last - 1) * rowHeight }} />
        </tbody>
      </table>
    </div>
  );
}
