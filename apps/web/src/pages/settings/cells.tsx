import type { ReactNode } from "react";
import type { Column } from "../../components/table.tsx";

export function actionsColumn<Row>(width: number | string, buttons: (row: Row) => ReactNode): Column<Row> {
  return { title: "Actions", untitled: true, width, cell: (row) => <div className="row end">{buttons(row)}</div> };
}

export function NameOver({ name, detail }: { name: string; detail: string }) {
  return (
    <div>
      <div className="title">{name}</div>
      <div className="dim small">{detail}</div>
    </div>
  );
}
