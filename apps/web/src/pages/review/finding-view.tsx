import type { Condition, FindingDetail } from "@driftsift/contract";
import { useState } from "react";
import { AdviceView } from "../../components/evidence/advice-view.tsx";
import { byWindow } from "../../components/evidence/edit-windows.tsx";
import { EvidenceView, Reason } from "../../components/evidence/evidence-view.tsx";
import { FindingTags } from "../../components/finding-row.tsx";
import { HostNames } from "../../components/host-names.tsx";
import { PageLink, Source, TaskLink } from "../../components/links.tsx";
import { LabelledMark } from "../../components/mark.tsx";
import { Note } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { number, streamName } from "../../text/format.ts";
import { resolutionLabels } from "../../text/labels.ts";
import { keysOf } from "../../url/url-state.ts";
import { Endings, WaysOut } from "./resolving.tsx";
import { StandingDecisions, type TakeBack } from "./standing-decisions.tsx";
import { Timeline } from "./timeline.tsx";

const conditionLabels: Record<Condition, string> = {
  present: "Present on",
  corrected: "Corrected on",
  gone: "Gone from",
};

function Standing({ finding }: { finding: FindingDetail }) {
  const { state, reason, resolution } = finding;
  const why = reason ? `: ${reason}` : ".";
  return (
    <>
      {state === "closed" && (
        <Note tone="good">
          Closed{resolution && ` (${resolutionLabels[resolution].toLowerCase()})`}
          {why}
        </Note>
      )}
      {finding.keepsReturning && (
        <Note tone="warn">
          It is back after every apply, so something else manages this target. Applying again will not end it.
        </Note>
      )}
    </>
  );
}

function Group({ group, environment }: { group: FindingDetail["groups"][number]; environment: string }) {
  return (
    <li className="stack">
      <div className="row">
        {keysOf(conditionLabels).map((condition) => {
          const names = group.hosts.filter((host) => host.condition === condition).map(({ name }) => name);
          if (names.length === 0) return null;
          return (
            <span key={condition} className="row">
              <span className={condition === "present" ? "title small" : "dim small"}>
                {conditionLabels[condition]}
              </span>
              <HostNames names={names} environment={environment} />
            </span>
          );
        })}
        {group.muted && <span className="tag">Muted</span>}
        <PageLink page={`runs/${group.run}`} className="link small push">
          Open the run
        </PageLink>
      </div>
      <Reason evidence={group.evidence} correction={group.correction} />
      <EvidenceView evidence={group.evidence} windows={byWindow(group.hosts)} />
    </li>
  );
}

export function FindingView({ finding, onTakeBack }: { finding: FindingDetail; onTakeBack: TakeBack }) {
  const [shown, setShown] = useState(5);
  const { groups, groupCount, firstSeen, lastSeen } = finding;
  return (
    <div className="rows finding">
      <div className="stack">
        <div className="stack tight">
          <div className="row">
            <h2 className="finding-title">
              <TaskLink id={finding.taskId} name={finding.task} />
            </h2>
            <FindingTags finding={finding} />
          </div>
          <div className="meta">
            <LabelledMark of={finding.kind} />
            <span>{streamName(finding)}</span>
            <Source source={finding.source} commit={finding.commit} />
            <PageLink page={`runs/${firstSeen.id}`}>
              First seen <Time at={firstSeen.startedAt} />
            </PageLink>
            {lastSeen.id !== firstSeen.id && (
              <PageLink page={`runs/${lastSeen.id}`}>
                Last seen <Time at={lastSeen.startedAt} />
              </PageLink>
            )}
          </div>
        </div>
        <Standing finding={finding} />
        <Endings finding={finding} />
        <StandingDecisions finding={finding} onTakeBack={onTakeBack} />
      </div>
      <ul className="rows finding-groups" aria-label="Evidence">
        {groups.slice(0, shown).map((group) => (
          <Group key={group.fingerprint} group={group} environment={finding.environment} />
        ))}
        {groupCount > Math.min(shown, groups.length) && (
          <li className="dim">
            {shown < groups.length ? (
              <button type="button" className="plain link" onClick={() => setShown(groups.length)}>
                Show more of the {number(groupCount)} different edits
              </button>
            ) : (
              `These are the ${groups.length} most pressing of ${number(groupCount)} different edits. The task's page has every host.`
            )}
          </li>
        )}
      </ul>
      {finding.advice && <AdviceView advice={finding.advice} commit={finding.commit} />}
      <WaysOut finding={finding} />
      <Timeline finding={finding} />
    </div>
  );
}
