import "./run.css";
import type { RunDetail } from "@driftsift/contract";
import { useApi } from "../../api/hooks.ts";
import { ResultDrawer } from "../../components/evidence/result-drawer.tsx";
import { Commit, OutsideLink } from "../../components/links.tsx";
import { Page, Tabs } from "../../components/page.tsx";
import { Caveats, ModeTag } from "../../components/run-tags.tsx";
import { Loaded, Note } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { duration, plural, streamName } from "../../text/format.ts";
import { keyIn, usePathPart, useUrlState } from "../../url/url-state.ts";
import { Changes } from "./changes.tsx";
import { DryRun } from "./dry-run.tsx";
import { Results } from "./results.tsx";
import { RunActions } from "./run-actions.tsx";

const views = { changes: Changes, "dry-run": DryRun, results: Results };

function About({ run }: { run: RunDetail }) {
  return (
    <>
      <Time at={run.startedAt} />
      <span>{plural(run.hosts, "host")}</span>
      {run.durationMs !== null && <span>took {duration(run.durationMs)}</span>}
      <Commit commit={run.commit} />
      {run.uncommitted && <span className="tag warn">Uncommitted edits</span>}
      {run.branch && <span className="mono">{run.branch}</span>}
      {run.limit && <span className="mono">--limit {run.limit}</span>}
      {run.tags.length > 0 && <span className="mono">--tags {run.tags.join(",")}</span>}
      {run.fresh && <span>fresh hosts</span>}
      {run.ansibleVersion && <span>ansible-core {run.ansibleVersion}</span>}
      {run.ciUrl && <OutsideLink href={run.ciUrl}>CI job</OutsideLink>}
    </>
  );
}

function Warnings({ run }: { run: RunDetail }) {
  return (
    <>
      {run.hosts === 0 && (
        <Note tone="warn">No host matched, so this run proves nothing. Check the inventory and the limit.</Note>
      )}
      {!run.complete && (
        <Note tone="warn">The output stops before Ansible's recap. The tasks that it lacks count as not observed.</Note>
      )}
      {run.leftOut > 0 && (
        <Note tone="warn">
          This run did not look at {plural(run.leftOut, "task")} of the playbook, as happens with <code>--tags</code>.
          It says nothing of drift there.
        </Note>
      )}
      {run.preview && (
        <Note>
          A preview: {run.environment} does not follow the branch {run.branch}. It opens no finding, notifies nobody,
          and teaches later verdicts nothing. An admin can set the branches under Settings.
        </Note>
      )}
      {run.pruned && <Note>Retention has removed this run's results and evidence. Its counts remain.</Note>}
    </>
  );
}

function Run({ run }: { run: RunDetail }) {
  const [url] = useUrlState();
  const tab = keyIn(views, url.tab) ?? "changes";
  const View = views[tab];
  const heading = (
    <span className="row">
      {streamName(run)} <ModeTag run={run} /> <Caveats run={run} />
    </span>
  );
  return (
    <Page title={streamName(run)} heading={heading} about={<About run={run} />} actions={<RunActions run={run} />}>
      <Warnings run={run} />
      <Tabs
        label="Parts of the run"
        labels={{ changes: "Changes", ...(run.proofs && { "dry-run": "What it proved" }), results: "All results" }}
        counts={{ changes: run.changed, results: run.results }}
        current={tab}
        stateOf={(key) => ({ tab: key === "changes" ? undefined : key })}
      />
      {(tab === "changes" || !run.pruned) && <View run={run} />}
      <ResultDrawer />
    </Page>
  );
}

export default function RunPage() {
  const query = useApi("GET /runs/:id", { params: { id: usePathPart("id") } });
  return <Loaded query={query}>{(run) => <Run run={run} />}</Loaded>;
}
