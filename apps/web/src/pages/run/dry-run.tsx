import type { BlindSpot, Proof, RunDetail } from "@driftsift/contract";
import { usePages } from "../../api/hooks.ts";
import { PageLink, Source, TaskLink } from "../../components/links.tsx";
import { LoadMore } from "../../components/load-more.tsx";
import { Panel } from "../../components/page.tsx";
import { Sentence } from "../../components/sentence.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { number, plural } from "../../text/format.ts";
import { proofLabels } from "../../text/labels.ts";
import { keysOf } from "../../url/url-state.ts";

const meanings: Record<Proof, string> = {
  verified: "Compared with the host, and it matches",
  predicted: "Would change",
  blind: "Skipped, because the module cannot check",
  skipped: "Skipped by its condition",
  executed: "Really ran, though this was a dry run",
  stateless: "Touches no host, like debug and set_fact",
};

const spotLabels: Record<BlindSpot["kind"], string> = {
  blind: "Blind",
  "maybe-blind": "May be blind",
  "executed-and-changed": "Really changed the host",
  "dry-run-failure": "Failed because of the dry run",
};

export function DryRun({ run }: { run: RunDetail }) {
  const { proofs } = run;
  const spots = usePages("GET /runs/:id/changes/blind-spots", { params: { id: run.id } }, { enabled: proofs !== null });
  if (!proofs) return <Empty title="This was not a dry run">Its changes were really made.</Empty>;
  return (
    <div className="columns">
      <Panel title="Blind spots and warnings">
        <Loaded query={spots}>
          {(items) => (
            <ul className="rows">
              {items.length === 0 && <li className="dim">None: every task that ran could be checked.</li>}
              {items.map((spot) => (
                <li key={spot.task.id + spot.kind + spot.text} className="stack tight">
                  <div className="row">
                    <TaskLink id={spot.task.id} name={spot.task.name} />
                    <span className="tag warn">{spotLabels[spot.kind]}</span>
                  </div>
                  <p className="small">
                    <Sentence text={spot.text} />
                  </p>
                  <div className="meta">
                    <span>{plural(spot.hostCount, "host")}</span>
                    <Source source={spot.task.source} commit={run.commit} />
                  </div>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
        <LoadMore pages={spots} />
      </Panel>
      <Panel title="What each result proved">
        <ul className="rows">
          {keysOf(meanings).map((proof) => (
            <li key={proof}>
              <div className="row apart">
                <PageLink page={`runs/${run.id}`} search={{ tab: "results", proof }} className="title">
                  {number(proofs[proof])} {proofLabels[proof].toLowerCase()}
                </PageLink>
                <span className="count">{Math.round((100 * proofs[proof]) / Math.max(1, run.results))}%</span>
              </div>
              <p className="dim small">{meanings[proof]}</p>
            </li>
          ))}
        </ul>
      </Panel>
    </div>
  );
}
