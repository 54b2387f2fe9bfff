import type { RunDetail } from "@driftsift/contract";
import { usePages } from "../../api/hooks.ts";
import { openResult } from "../../components/evidence/result-drawer.tsx";
import { HostName } from "../../components/host-names.tsx";
import { StateLink } from "../../components/links.tsx";
import { LoadMore } from "../../components/load-more.tsx";
import { Mark } from "../../components/mark.tsx";
import { Panel } from "../../components/page.tsx";
import { Sentence } from "../../components/sentence.tsx";
import { Loaded, Note } from "../../components/states.tsx";
import { cellLabels } from "../../text/labels.ts";
import { useUrlState } from "../../url/url-state.ts";

function Troubled({ run, status }: { run: RunDetail; status: "failed" | "unreachable" }) {
  const [{ host }] = useUrlState();
  const results = usePages("GET /runs/:id/results", { params: { id: run.id }, query: { status, host, limit: 10 } });
  if (results.data?.length === 0) return null;
  return (
    <Panel title={cellLabels[status]} icon={<Mark of={status} />} count={host ? undefined : run[status]}>
      <Loaded query={results}>
        {(items) => (
          <ul className="rows">
            {items.map((result) => (
              <li key={result.position} className="stack tight">
                <div className="row">
                  <HostName name={result.host} environment={run.environment} />
                  <StateLink set={openResult(run.id, result.position)} className="title">
                    {result.task}
                  </StateLink>
                </div>
                {result.message && <pre className="dim">{result.message}</pre>}
                {result.note && (
                  <Note>
                    <Sentence text={result.note} />
                  </Note>
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <LoadMore pages={results} />
    </Panel>
  );
}

export function Failures({ run }: { run: RunDetail }) {
  return (["failed", "unreachable"] as const).map(
    (status) => run[status] > 0 && <Troubled key={status} run={run} status={status} />,
  );
}
