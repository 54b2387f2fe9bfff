import type { FindingDetail } from "@driftsift/contract";
import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { useAction } from "../../api/hooks.ts";
import { Sentence } from "../../components/sentence.tsx";
import { Time } from "../../components/time.tsx";
import { toastFailure } from "../../components/toasts.tsx";
import { useProject } from "../../shell/project.ts";
import { plural } from "../../text/format.ts";

export type TakeBack = (id: string, done: string) => Promise<unknown>;

const named = (hosts: readonly string[]) => (hosts.length > 8 ? plural(hosts.length, "host") : hosts.join(", "));

interface DecisionProps {
  decision: { reason: string | null; by: string | null; at: string | null; change: string | null };
  onTakeBack: () => Promise<unknown>;
  children: ReactNode;
}

function Decision({ decision: { reason, by, at, change }, onTakeBack, children }: DecisionProps) {
  const action = useAction(onTakeBack);
  return (
    <li className="standing-decision">
      <div className="stack tight grow">
        <p className="title">
          {children}
          {reason ? `: ${reason}` : "."}
        </p>
        {change && (
          <p>
            <Sentence text={change} />
          </p>
        )}
        {at && (
          <p className="dim">
            {by}, <Time at={at} />
          </p>
        )}
      </div>
      {useProject().canReview && (
        <Button loading={action.isPending} onClick={() => action.mutate(undefined, { onError: toastFailure })}>
          Take back
        </Button>
      )}
    </li>
  );
}

export function StandingDecisions({ finding, onTakeBack }: { finding: FindingDetail; onTakeBack: TakeBack }) {
  const { mutes, corrections } = finding;
  if (mutes.length + corrections.length === 0) return null;
  return (
    <ul className="stack tight" aria-label="Mutes and corrections">
      {mutes.map((mute) => (
        <Decision key={mute.id} decision={mute} onTakeBack={() => onTakeBack(mute.id, "Took back the mute")}>
          Muted on {mute.hosts ? named(mute.hosts) : "all its hosts"}{" "}
          {mute.until ? (
            <>
              until <Time at={mute.until} />
            </>
          ) : (
            "with no end"
          )}
        </Decision>
      ))}
      {corrections.map((each) => (
        <Decision key={each.id} decision={each} onTakeBack={() => onTakeBack(each.id, "Took back the correction")}>
          Corrected from {each.engineVerdict} to {each.verdict}
          {each.hosts.length > 0 && ` on ${named(each.hosts)}`}, with no end
        </Decision>
      ))}
    </ul>
  );
}
