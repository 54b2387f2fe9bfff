import type { NoiseItem } from "@driftsift/contract";
import { cellLabels } from "../text/labels.ts";
import { localTime } from "../text/time.ts";
import { PageLink } from "./links.tsx";
import { Mark } from "./mark.tsx";

/** What a task did in its stream's recent runs, oldest first. The task's grid is the way in by keyboard. */
export function RunStrip({ item }: { item: NoiseItem }) {
  return (
    <span className="run-strip">
      {item.recent.map((run) => {
        const label = `${localTime(run.startedAt)}, ${run.mode}: ${cellLabels[run.cell]}`;
        const search = { tab: "results", task: item.taskId };
        return (
          <PageLink key={run.id} page={`runs/${run.id}`} search={search} title={label} aria-label={label} tabIndex={-1}>
            <Mark of={run.cell} />
          </PageLink>
        );
      })}
    </span>
  );
}
