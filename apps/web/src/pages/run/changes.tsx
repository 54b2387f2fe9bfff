import type { ChangeGroup, GroupKind, RunDetail } from "@driftsift/contract";
import { ChevronDown, ChevronRight } from "lucide-react";
import { useApi, usePages } from "../../api/hooks.ts";
import { ClearFilters, TextFilter } from "../../components/filters.tsx";
import { StateLink } from "../../components/links.tsx";
import { LoadMore } from "../../components/load-more.tsx";
import { Mark } from "../../components/mark.tsx";
import { Empty, Loaded, Note } from "../../components/states.tsx";
import { number, plural } from "../../text/format.ts";
import { cellLabels } from "../../text/labels.ts";
import { keyIn, keysOf, useFold, useUrlState } from "../../url/url-state.ts";
import { ChangedTask } from "./changed-task.tsx";
import { Failures } from "./failures.tsx";

const meanings: Record<GroupKind, string> = {
  drift: "Not as Ansible left it, and the playbook did not ask for that",
  undecided: "The output cannot tell",
  silenced: "Reported ok, and wrote all the same",
  intended: "The playbook asks for something new",
  "follow-up": "Set off by another change",
  noise: "Would report changed even if nobody touched anything",
};

const countOf = (run: RunDetail, kind: GroupKind) => (kind === "silenced" ? run.silenced : run.verdicts[kind]);

function byTask(groups: ChangeGroup[]) {
  const tasks = new Map<string, [ChangeGroup, ...ChangeGroup[]]>();
  for (const group of groups) {
    // Under an include in a loop, each item has a finding and a name of its own.
    const key = `${group.task.id} ${group.findingId}`;
    const known = tasks.get(key);
    if (known) known.push(group);
    else tasks.set(key, [group]);
  }
  return [...tasks.values()];
}

function KindSection({ run, kind, followUps }: { run: RunDetail; kind: GroupKind; followUps: ChangeGroup[] }) {
  const [url] = useUrlState();
  const [open, toggle] = useFold(kind, url.kind === kind || (kind !== "noise" && kind !== "follow-up"));
  const query = { kind, host: url.host, limit: 25 };
  const groups = usePages("GET /runs/:id/changes/groups", { params: { id: run.id }, query }, { enabled: open });
  return (
    <section className="stack" aria-label={cellLabels[kind]}>
      <div className="kind-head">
        <h2>
          <button type="button" className="plain" aria-expanded={open} onClick={toggle}>
            {open ? <ChevronDown /> : <ChevronRight />}
            <Mark of={kind} />
            {cellLabels[kind]} {!url.host && <span className="count">{number(countOf(run, kind))}</span>}
          </button>
        </h2>
        <span className="dim small">{meanings[kind]}</span>
      </div>
      {open && (
        <Loaded query={groups}>
          {(items) => (
            <>
              {items.length === 0 && <p className="dim">None{url.host && ` on ${url.host}`}.</p>}
              {byTask(items).map((task) => (
                <ChangedTask key={task[0].key} run={run} groups={task} followUps={followUps} />
              ))}
              <LoadMore pages={groups} />
            </>
          )}
        </Loaded>
      )}
    </section>
  );
}

export function Changes({ run }: { run: RunDetail }) {
  const [url] = useUrlState();
  const chosen = keyIn(meanings, url.kind);
  const present = keysOf(meanings).filter((kind) => countOf(run, kind) > 0);
  const followUps = useApi(
    "GET /runs/:id/changes/groups",
    { params: { id: run.id }, query: { kind: "follow-up", host: url.host, diffs: "false", limit: 200 } },
    { enabled: run.verdicts["follow-up"] > 0 && !run.pruned },
  );
  const onHost = useApi(
    "GET /runs/:id/results",
    { params: { id: run.id }, query: { host: url.host, limit: 1 } },
    { enabled: url.host !== undefined && !run.pruned },
  );
  const isStranger = url.host !== undefined && onHost.data?.items.length === 0;
  const blind = run.proofs?.blind ?? 0;
  const sections = (kinds: GroupKind[]) =>
    kinds.map((kind) => <KindSection key={kind} run={run} kind={kind} followUps={followUps.data?.items ?? []} />);
  const shown = run.pruned || isStranger ? [] : chosen ? [chosen] : present;
  return (
    <>
      {present.length > 0 && (
        <div className="row">
          {present.map((kind) => (
            <StateLink
              key={kind}
              set={{ kind: kind === chosen ? undefined : kind, toggled: undefined }}
              className="kind-filter"
              data-current={kind === chosen}
            >
              <Mark of={kind} />
              <strong>{number(countOf(run, kind))}</strong> {kind}
            </StateLink>
          ))}
          <span className="push" />
          <ClearFilters names={["kind", "host"]} />
          <TextFilter name="host" label="Exact host name" />
        </div>
      )}
      {isStranger && (
        <Note tone="warn">
          This run has no host named <span className="mono">{url.host}</span>, so it says nothing of one. Check the
          name.
        </Note>
      )}
      {run.caveats.includes("blind") && (
        <Note tone="warn">
          This dry run could not check everything{blind > 0 && ` (${plural(blind, "result")})`}, so drift could hide
          there. <StateLink set={{ tab: "dry-run" }}>See its blind spots</StateLink>.
        </Note>
      )}
      {sections(shown.filter((kind) => kind === "drift"))}
      {!run.pruned && !chosen && <Failures run={run} />}
      {sections(shown.filter((kind) => kind !== "drift"))}
      {present.length === 0 && run.hosts > 0 && !isStranger && (
        <div className="panel">
          <Empty title="Nothing changed">
            {run.caveats.length > 0
              ? "That holds only for what this run could observe: see the warnings above."
              : "Every task that ran found its host as the playbook wants it."}
          </Empty>
        </div>
      )}
    </>
  );
}
