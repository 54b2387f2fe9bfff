import "./table.css";
import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useState } from "react";
import type { Pages } from "../api/hooks.ts";
import { LoadMore } from "./load-more.tsx";
import { Loaded } from "./states.tsx";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  width?: number | string;
  /** Left out on a phone. */
  wideOnly?: boolean;
  /** The title is only for screen readers. */
  untitled?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  keyOf: (row: Row) => string | number;
  /** On a phone, let the cells flow as lines of text. For rows that make sense without their titles. */
  flowing?: boolean;
}

/** Shorter lists are drawn whole, so that the browser's own search finds every row. */
const virtualFrom = 100;

function Rows<Row>({ label, columns, keyOf, flowing, rows }: TableProps<Row> & { rows: Row[] }) {
  const [body, setBody] = useState<HTMLElement | null>(null);
  const scrollMargin = body ? Math.round(body.getBoundingClientRect().top + window.scrollY) : 0;
  const virtualizer = useWindowVirtualizer({ count: rows.length, estimateSize: () => 41, overscan: 15, scrollMargin });
  const items = rows.length > virtualFrom ? virtualizer.getVirtualItems() : [];
  const [first, last] = [items[0], items.at(-1)];
  const start = first?.index ?? 0;
  const classOf = (column: Column<Row>) => (column.wideOnly ? "wide-only" : undefined);
  return (
    <table className={flowing ? "table flowing" : "table"} aria-label={label} aria-rowcount={rows.length + 1}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column.title} scope="col" className={classOf(column)} style={{ width: column.width }}>
              <span className={column.untitled ? "visually-hidden" : undefined}>{column.title}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody ref={setBody}>
        {first && <tr style={{ height: first.start - scrollMargin }} />}
        {rows.slice(start, last ? last.index + 1 : virtualFrom).map((row, offset) => (
          <tr
            key={keyOf(row)}
            ref={virtualizer.measureElement}
            data-index={start + offset}
            aria-rowindex={start + offset + 2}
          >
            {columns.map((column) => (
              <td key={column.title} className={classOf(column)}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
        {last && <tr style={{ height: virtualizer.getTotalSize() - last.end + scrollMargin }} />}
      </tbody>
    </table>
  );
}

export function PagedTable<Row>({ pages, empty, ...table }: TableProps<Row> & { pages: Pages<Row>; empty: ReactNode }) {
  return (
    <Loaded query={pages}>
      {(rows) => (
        <>
          {rows.length > 0 ? <Rows {...table} rows={rows} /> : empty}
          <LoadMore pages={pages} onScroll />
        </>
      )}
    </Loaded>
  );
}
