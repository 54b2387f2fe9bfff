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

/** A button that is removed or disabled at the last page would drop the focus. */
function Turn({ label, onTurn }: { label: string; onTurn: (() => unknown) | undefined }) {
  return (
    <Button onClick={onTurn} aria-disabled={!onTurn} data-disabled={!onTurn || undefined}>
      {label}
    </Button>
  );
}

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
      {(olderRuns || before) && (
        <>
          <Turn label="Older runs" onTurn={olderRuns ? () => update({ before: runs[0]?.id }) : undefined} />
          <Turn label="Latest runs" onTurn={before ? () => update({ before: undefined }) : undefined} />
        </>
      )}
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
