import type { ChangeGroup, RunDetail } from "@driftsift/contract";
import { AdviceView } from "../../components/evidence/advice-view.tsx";
import { EvidenceView, Reason } from "../../components/evidence/evidence-view.tsx";
import { openResult } from "../../components/evidence/result-drawer.tsx";
import { SensitiveTag } from "../../components/finding-row.tsx";
import { HostNames } from "../../components/host-names.tsx";
import { PageLink, Source, StateLink, TaskLink } from "../../components/links.tsx";
import { Mark } from "../../components/mark.tsx";
import { plural } from "../../text/format.ts";
import { causeLabel } from "../../text/labels.ts";
import { useFold } from "../../url/url-state.ts";
import { AllHosts } from "./all-hosts.tsx";

function Group({ run, group, prominent }: { run: RunDetail; group: ChangeGroup; prominent: boolean }) {
  const [open, toggle] = useFold(String(group.position), prominent);
  const { evidence, trigger } = group;
  return (
    <li className="stack">
      <div className="row">
        <HostNames
          names={group.hosts}
          total={group.hostCount}
          environment={run.environment}
          rest={<AllHosts run={run} group={group} />}
        />
        {group.oddOneOut && <span className="tag warn">Odd one out</span>}
        {group.kind === "drift" && group.new && <span className="tag bad">New</span>}
        {group.kind === "drift" && (
          <span className="tag">{group.predicted ? "Not corrected by this run" : "Corrected by this run"}</span>
        )}
        {group.sensitive && <SensitiveTag />}
        {group.muted && <span className="tag">Muted</span>}
        {evidence.cause && <span className="tag">{causeLabel(evidence.cause)}</span>}
        <span className="meta push">
          <button type="button" className="plain link" aria-expanded={open} onClick={toggle}>
            {open ? "Hide evidence" : "Show evidence"}
          </button>
          <StateLink set={openResult(run.id, group.position)} className="link">
            Result
          </StateLink>
        </span>
      </div>
      <Reason evidence={evidence} correction={group.correction} />
      {open && trigger && (
        <p className="small">
          Set off by <TaskLink id={trigger.id} name={trigger.name} />.
        </p>
      )}
      {open && <EvidenceView evidence={evidence} windows={group.windows} />}
      {open && group.advice && <AdviceView advice={group.advice} commit={run.commit} />}
    </li>
  );
}

/** Host lists are cut short, so only two whole ones can show that they have no host in common. */
const mayShareHosts = (a: ChangeGroup, b: ChangeGroup) =>
  a.hostCount > a.hosts.length || b.hostCount > b.hosts.length || a.hosts.some((host) => b.hosts.includes(host));

interface ChangedTaskProps {
  run: RunDetail;
  groups: [ChangeGroup, ...ChangeGroup[]];
  followUps: ChangeGroup[];
}

/** One task's changes of one kind: a diff for each set of hosts that share it, and under them what it set off. */
export function ChangedTask({ run, groups, followUps }: ChangedTaskProps) {
  const [{ task, title, kind, findingId }] = groups;
  const needsReview = kind === "drift" || kind === "undecided" || kind === "silenced";
  const setOff = followUps.filter(
    (followUp) => followUp.trigger?.id === task.id && groups.some((group) => mayShareHosts(group, followUp)),
  );
  return (
    <article className="panel change-task" data-kind={kind} aria-label={title}>
      <div className="panel-head">
        <h3>
          <TaskLink id={task.id} name={title} />
        </h3>
        <span className="meta">
          <span className="mono">{task.module}</span>
          <Source source={task.source} commit={run.commit} />
        </span>
        {findingId && needsReview && (
          <PageLink page="review" search={{ finding: findingId }} className="link small push">
            Review
          </PageLink>
        )}
      </div>
      <ul className="rows">
        {groups.map((group, place) => (
          <Group key={group.key} run={run} group={group} prominent={needsReview && (place < 3 || group.oddOneOut)} />
        ))}
      </ul>
      {setOff.length > 0 && (
        <ul className="follow-ups stack tight small" aria-label="What it set off">
          {setOff.map((followUp) => (
            <li key={followUp.key} className="row">
              <Mark of="follow-up" />
              <StateLink set={openResult(run.id, followUp.position)}>{followUp.task.name}</StateLink>
              <span className="dim">
                followed on {followUp.hostCount > 3 ? plural(followUp.hostCount, "host") : followUp.hosts.join(", ")}
              </span>
            </li>
          ))}
        </ul>
      )}
    </article>
  );
}
