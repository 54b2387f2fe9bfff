import type { RedactionPreview } from "@driftsift/contract";
import { PageLink } from "../../components/links.tsx";
import { Note } from "../../components/states.tsx";
import { plural } from "../../text/format.ts";

const line = { overflowWrap: "anywhere", whiteSpace: "pre-wrap" } as const;

export function RedactionMatches({ preview }: { preview: RedactionPreview }) {
  const { runs, searchedRuns, changedRuns, values, patterns } = preview;
  return (
    <div className="stack" role="status">
      <p>
        Searched {searchedRuns < runs ? `the newest ${plural(searchedRuns, "run")}` : plural(runs, "stored run")}:{" "}
        {values ? `${plural(values, "value")} would go from ${plural(changedRuns, "run")}` : "nothing would go"}.
      </p>
      {searchedRuns < runs && (
        <Note tone="warn">
          There was no time to search {plural(runs - searchedRuns, "older run")}. Applying reaches those too.
        </Note>
      )}
      {patterns.map(({ pattern, values, examples }) => (
        <div key={pattern} className="stack tight">
          <div style={line}>
            <strong className="mono">{pattern}</strong>{" "}
            {values ? `matches ${plural(values, "value")}` : "matches nothing that is still readable"}
          </div>
          {examples.map(({ run, task, host, before, after }) => (
            <div key={after} className="small">
              <PageLink page={`runs/${run}`}>{task ? `${task}, on ${host}` : "In this run"}</PageLink>
              <div className="mono dim" style={line}>
                − {before}
              </div>
              <div className="mono" style={line}>
                + {after}
              </div>
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}
