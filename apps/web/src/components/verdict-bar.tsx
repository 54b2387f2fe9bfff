import "./verdict-bar.css";
import type { Verdict, VerdictCounts } from "@driftsift/contract";
import { number } from "../text/format.ts";
import { verdictLabels } from "../text/labels.ts";
import { keysOf } from "../url/url-state.ts";
import { PageLink } from "./links.tsx";
import { Mark } from "./mark.tsx";

export const verdictOrder = keysOf(verdictLabels);

export const verdictFills: Record<Verdict, string> = {
  drift: "var(--drift-fill)",
  undecided: "var(--undecided-fill)",
  intended: "var(--intended)",
  "follow-up": "var(--follow-up)",
  noise: "var(--noise-fill)",
};

/** A run's changes as a bar, with each count as a link into the run. */
export function VerdictBar({ run, counts, host }: { run: string; counts: VerdictCounts; host?: string }) {
  const present = verdictOrder.filter((verdict) => counts[verdict] > 0);
  if (present.length === 0) return <span className="dim small">No changes</span>;
  return (
    <div className="verdict-bar">
      <div className="verdict-bar-track" aria-hidden="true">
        {present.map((verdict) => (
          <i key={verdict} style={{ flexGrow: counts[verdict], background: verdictFills[verdict] }} />
        ))}
      </div>
      <div className="verdict-bar-counts">
        {present.map((verdict) => (
          <PageLink
            key={verdict}
            page={`runs/${run}`}
            search={{ kind: verdict, host }}
            className={verdict === "drift" ? "inline title alarm" : "inline dim"}
            title={verdictLabels[verdict]}
            aria-label={`${number(counts[verdict])} ${verdict}`}
          >
            <Mark of={verdict} />
            {number(counts[verdict])}
            {verdict === "drift" && " drift"}
          </PageLink>
        ))}
      </div>
    </div>
  );
}
