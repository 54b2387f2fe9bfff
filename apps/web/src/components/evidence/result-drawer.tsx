import type { Cell, Result } from "@driftsift/contract";
import { Drawer } from "@mantine/core";
import { useApi } from "../../api/hooks.ts";
import { streamName } from "../../text/format.ts";
import { proofLabels } from "../../text/labels.ts";
import { useUrlState } from "../../url/url-state.ts";
import { PageLink, TaskLink } from "../links.tsx";
import { LabelledMark } from "../mark.tsx";
import { ModeTag } from "../run-tags.tsx";
import { Sentence } from "../sentence.tsx";
import { Snippet } from "../snippet.tsx";
import { Loaded, Note } from "../states.tsx";
import { Time } from "../time.tsx";
import { EvidenceView, Reason } from "./evidence-view.tsx";

/** The URL state that opens a result. */
export const openResult = (run: string, position: number) => ({ result: `${position}.${run}` });

export const cellOf = ({ status, verdict }: Result): Cell => (status === "changed" ? (verdict ?? "undecided") : status);

function ResultView({ run, position }: { run: string; position: number }) {
  const query = useApi("GET /runs/:id/results/:position", { params: { id: run, position } });
  const ofRun = useApi("GET /runs/:id", { params: { id: run } }).data;
  return (
    <Loaded query={query}>
      {(result) => (
        <div className="stack">
          <h3>
            <TaskLink id={result.taskId} name={result.task} />
          </h3>
          {ofRun && (
            <p className="row small">
              <PageLink page={`runs/${run}`}>
                {streamName(ofRun)}, <Time at={ofRun.startedAt} />
              </PageLink>
              <ModeTag run={ofRun} />
            </p>
          )}
          <div className="meta">
            <LabelledMark of={cellOf(result)} />
            <span className="mono">{result.host}</span>
            <span className="mono">{result.module}</span>
            {result.proof && <span>Dry run: {proofLabels[result.proof].toLowerCase()}</span>}
            <PageLink page={`runs/${run}`} search={{ host: result.host }} className="link">
              This host in the run
            </PageLink>
          </div>
          {result.message && <Note tone="warn">{result.message}</Note>}
          {result.note && (
            <Note tone="warn">
              <Sentence text={result.note} />
            </Note>
          )}
          {result.evidence && (
            <>
              <Reason evidence={result.evidence} correction={result.correction} />
              <EvidenceView evidence={result.evidence} />
            </>
          )}
          <h4>What Ansible returned, redacted</h4>
          <Snippet text={JSON.stringify(result.data, null, 2)} label="The result's JSON" />
        </div>
      )}
    </Loaded>
  );
}

export function ResultDrawer() {
  const [url, update] = useUrlState();
  const [, position, run] = /^(\d+)\.(.+)$/.exec(url.result ?? "") ?? [];
  return (
    <Drawer
      opened={run !== undefined}
      onClose={() => update({ result: undefined })}
      position="right"
      size={820}
      title="Result"
    >
      {run && <ResultView run={run} position={Number(position)} />}
    </Drawer>
  );
}
