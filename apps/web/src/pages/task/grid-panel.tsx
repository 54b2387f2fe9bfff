import { Button } from "@mantine/core";
import { usePages } from "../../api/hooks.ts";
import { TextFilter } from "../../components/filters.tsx";
import { LabelledMark } from "../../components/mark.tsx";
import { Panel } from "../../components/page.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { useProject } from "../../shell/project.ts";
import { plural } from "../../text/format.ts";
import { cellLabels } from "../../text/labels.ts";
import { keysOf, useUrlState } from "../../url/url-state.ts";
import { HostGrid } from "./host-grid.tsx";

export function GridPanel({ task }: { task: string }) {
  const [{ q, before }, update] = useUrlState();
  const params = { project: useProject().name, id: task };
  const grid = usePages(
    "GET /projects/:project/tasks/:id/grid",
    { params, query: { q, before, limit: 200 } },
    { keepPrevious: true },
  );
  const { runs = [], olderRuns, total } = grid.first ?? {};
  const seen = new Set(grid.data?.flatMap(({ cells }) => cells));
  const actions = (
    <>
      {olderRuns && <Button onClick={() => update({ before: runs[0]?.id })}>Older runs</Button>}
      {before && <Button onClick={() => update({ before: undefined })}>Latest runs</Button>}
      <TextFilter name="q" label="Filter hosts" />
    </>
  );
  return (
    <Panel
      title="Hosts by runs"
      about={total !== undefined && `${plural(total, "host")}, most serious first. A cell opens its evidence.`}
      actions={actions}
    >
      <Loaded query={grid}>
        {(rows) =>
          rows.length > 0 ? (
            <HostGrid
              key={`${q} ${before}`}
              runs={runs}
              rows={rows}
              total={total ?? 0}
              onNearEnd={grid.hasMore ? grid.loadMore : undefined}
            />
          ) : (
            <Empty title="No host to show">
              {q ? "Try a shorter part of the name." : "These runs hold no result of this task."}
            </Empty>
          )
        }
      </Loaded>
      <div className="meta grid-key">
        {keysOf(cellLabels).map((cell) => seen.has(cell) && <LabelledMark key={cell} of={cell} />)}
      </div>
    </Panel>
  );
}
