import type { AuditEntry } from "@driftsift/contract";
import { urlOf } from "../../api/client.ts";
import { type Pages, usePages } from "../../api/hooks.ts";
import { CsvButton } from "../../components/csv-button.tsx";
import { Panel } from "../../components/page.tsx";
import { Empty } from "../../components/states.tsx";
import { type Column, PagedTable } from "../../components/table.tsx";
import { Time } from "../../components/time.tsx";
import { useProject } from "../../shell/project.ts";

const columns: Column<AuditEntry>[] = [
  { title: "When", width: 136, cell: ({ at }) => <Time at={at} /> },
  { title: "Who", width: "22%", cell: ({ actor }) => actor },
  {
    title: "What",
    cell: ({ action, detail }) => (
      <>
        <span className="mono">{action}</span> <span className="dim small">{detail}</span>
      </>
    ),
  },
];

function Log({ entries, csv, more = [] }: { entries: Pages<AuditEntry>; csv: string; more?: Column<AuditEntry>[] }) {
  return (
    <Panel title="Audit log" actions={<CsvButton href={csv} />}>
      <PagedTable
        label="Audit log"
        pages={entries}
        columns={[...columns, ...more]}
        keyOf={({ id }) => id}
        empty={<Empty title="Nothing yet">Changes to people, tokens and settings are recorded here.</Empty>}
      />
    </Panel>
  );
}

export function ProjectAudit() {
  const parts = { params: { project: useProject().name } };
  return (
    <Log
      entries={usePages("GET /projects/:project/audit", parts)}
      csv={urlOf("GET /projects/:project/audit/export", parts)}
    />
  );
}

export function InstallationAudit() {
  return (
    <Log
      entries={usePages("GET /audit", {})}
      csv={urlOf("GET /audit/export", {})}
      more={[{ title: "Project", width: "14%", wideOnly: true, cell: ({ project }) => project }]}
    />
  );
}
