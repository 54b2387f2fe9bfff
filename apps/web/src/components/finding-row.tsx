import type { Finding } from "@driftsift/contract";
import { Repeat, ShieldAlert, UserRound } from "lucide-react";
import { number, streamName } from "../text/format.ts";
import { kindLabels, stateLabels } from "../text/labels.ts";
import { PageLink } from "./links.tsx";
import { Mark } from "./mark.tsx";
import { Sentence } from "./sentence.tsx";
import { Ago } from "./time.tsx";

export function hostSummary({ hosts }: Finding): string {
  return hosts.length > 3 || hosts.join().length > 40 ? `${number(hosts.length)} hosts` : hosts.join(", ");
}

const conditionTags = { present: "Still present", corrected: "Corrected", gone: "Now clean" };

export function SensitiveTag() {
  return (
    <span className="tag warn">
      <ShieldAlert />
      Sensitive
    </span>
  );
}

export function FindingTags({ finding }: { finding: Finding }) {
  const { condition } = finding;
  return (
    <>
      {finding.kind !== "drift" && <span className="tag">{kindLabels[finding.kind]}</span>}
      {finding.state !== "open" && <span className="tag">{stateLabels[finding.state]}</span>}
      {finding.kind === "drift" && (
        <span className={condition === "present" ? "tag bad" : "tag"}>{conditionTags[condition]}</span>
      )}
      {finding.sensitive && <SensitiveTag />}
      {finding.recurrences > 0 && (
        <span className="tag warn">
          <Repeat />
          Recurring ×{finding.recurrences}
        </span>
      )}
      {finding.state !== "muted" && finding.state !== "closed" && finding.mutedHosts && (
        <span className="tag">Partly muted</span>
      )}
      {finding.keepsReturning && <span className="tag warn">Keeps returning</span>}
      {finding.assignee && (
        <span className="tag">
          <UserRound />
          {finding.assignee.name}
        </span>
      )}
    </>
  );
}

export function FindingRows({ findings }: { findings: Finding[] }) {
  return (
    <ul className="rows">
      {findings.map((finding) => (
        <li key={`${finding.id} ${finding.version} ${finding.recurrences}`} className="lead-mark">
          <Mark of={finding.kind} />
          <div className="stack tight">
            <div className="row">
              <PageLink page="review" search={{ finding: finding.id }} className="title">
                {finding.task}
              </PageLink>
              <FindingTags finding={finding} />
            </div>
            <p className="small">
              <Sentence text={finding.summary} />
            </p>
            <div className="meta">
              {hostSummary(finding)} in {streamName(finding)}
            </div>
          </div>
          <span className="dim small">
            <Ago at={finding.lastSeen.startedAt} />
          </span>
        </li>
      ))}
    </ul>
  );
}
