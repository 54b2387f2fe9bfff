import type { Run, RunDetail } from "@driftsift/contract";
import { Button } from "@mantine/core";
import { ArrowLeftRight } from "lucide-react";
import { useState } from "react";
import { useApi } from "../../api/hooks.ts";
import { ResultDrawer } from "../../components/evidence/result-drawer.tsx";
import { Commit, PageLink } from "../../components/links.tsx";
import { Page } from "../../components/page.tsx";
import { Caveats, ModeTag } from "../../components/run-tags.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { VerdictBar } from "../../components/verdict-bar.tsx";
import { duration, plural, streamName } from "../../text/format.ts";
import { usePathPart, useUrlState } from "../../url/url-state.ts";
import { RequestDifferences } from "../differences/request-differences.tsx";
import { Differences } from "./differences.tsx";

function Side({ label, run }: { label: string; run: Run }) {
  return (
    <section className="panel padded stack tight" style={{ flex: "1 1 300px" }} aria-label={label}>
      <div className="row">
        <span className="dim">{label}</span>
        <PageLink page={`runs/${run.id}`} className="title">
          {streamName(run)}, <Time at={run.startedAt} />
        </PageLink>
        <ModeTag run={run} />
        <Caveats run={run} />
      </div>
      <div className="meta">
        <span>{plural(run.hosts, "host")}</span>
        {run.durationMs !== null && <span>took {duration(run.durationMs)}</span>}
        <Commit commit={run.commit} />
      </div>
      <VerdictBar run={run.id} counts={run.verdicts} />
    </section>
  );
}

function Compared({ id, otherId }: { id: string; otherId: string }) {
  const [allHosts, setAllHosts] = useState(false);
  const query = { all_hosts: allHosts ? "true" : undefined };
  return (
    <Loaded
      query={useApi("GET /runs/:id/compare/:otherId", { params: { id, otherId }, query }, { keepPrevious: allHosts })}
    >
      {(comparison) => (
        <>
          <div className="row" style={{ gap: 16, alignItems: "stretch" }}>
            <Side label="Before" run={comparison.other} />
            <Side label="After" run={comparison.run} />
          </div>
          {comparison.other.environment !== comparison.run.environment && (
            <RequestDifferences query={{ left: comparison.other.environment, right: comparison.run.environment }} />
          )}
          <Differences comparison={comparison} onAllHosts={() => setAllHosts(true)} />
          <ResultDrawer />
        </>
      )}
    </Loaded>
  );
}

function Compare({ run }: { run: RunDetail }) {
  const [url] = useUrlState();
  const otherId = url.with ?? run.previous;
  const actions = (
    <>
      {otherId && (
        <Button
          component={PageLink}
          page={`runs/${otherId}/compare`}
          search={{ with: run.id }}
          leftSection={<ArrowLeftRight />}
        >
          Swap
        </Button>
      )}
      <Button component={PageLink} page="runs">
        Pick other runs
      </Button>
    </>
  );
  return (
    <Page title="Compare" actions={actions}>
      {otherId ? (
        <Compared key={otherId} id={run.id} otherId={otherId} />
      ) : (
        <Empty title="This is its playbook's first run">Pick any two runs in the history to compare them.</Empty>
      )}
    </Page>
  );
}

export default function ComparePage() {
  const query = useApi("GET /runs/:id", { params: { id: usePathPart("id") } });
  return <Loaded query={query}>{(run) => <Compare run={run} />}</Loaded>;
}
