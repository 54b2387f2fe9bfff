import type { Overview, Verdict } from "@driftsift/contract";
import { PageLink } from "../../components/links.tsx";
import { Mark } from "../../components/mark.tsx";
import { verdictOrder } from "../../components/verdict-bar.tsx";
import { number, plural } from "../../text/format.ts";
import { verdictLabels } from "../../text/labels.ts";

const mostMarks = 240;

/** Where a count leads: to the one run that holds all of it, or else to the list of those that do. */
function destination({ streams }: Overview, verdict: Verdict, environment: string | undefined) {
  const [only, another] = streams.filter(({ retired, lastRun }) => !retired && lastRun.verdicts[verdict] > 0);
  if (only && !another) return { page: `runs/${only.lastRun.id}`, search: { kind: verdict } };
  if (verdict === "noise") return { page: "noise", search: { environment } };
  if (verdict === "drift") return { page: "review", search: { kind: verdict, environment } };
  return { page: "runs", search: { environment } };
}

export function Headline({ overview, environment }: { overview: Overview; environment: string | undefined }) {
  const { changed, verdicts } = overview.latest;
  const perMark = Math.max(1, Math.ceil(changed / mostMarks));
  const marks = verdictOrder.flatMap((verdict) =>
    Array.from({ length: Math.ceil(verdicts[verdict] / perMark) }, (_, place) => ({ verdict, key: verdict + place })),
  );
  const active = overview.streams.filter(({ retired }) => !retired);
  if (active.length === 0) return null;
  const doubtful = active.filter(({ silent, lastRun }) => silent || lastRun.caveats.length > 0).length;
  const leftOut = active.reduce((sum, { lastRun }) => sum + lastRun.leftOut, 0);
  return (
    <section className="panel headline" aria-label="The last runs">
      <p className="headline-text">
        The last {active.length === 1 ? "run" : "runs"} reported {plural(changed, "change")}.{" "}
        {verdicts.drift > 0 ? (
          <PageLink {...destination(overview, "drift", environment)} className="headline-drift">
            {number(verdicts.drift)} {verdicts.drift === 1 ? "is" : "are"} drift.
          </PageLink>
        ) : (
          changed > 0 && (
            <strong>
              {verdicts.undecided > 0 ? `${number(verdicts.undecided)} cannot be told yet.` : "None is drift."}
            </strong>
          )
        )}
        {leftOut > 0 && <strong> {plural(leftOut, "task")} went unchecked.</strong>}
      </p>
      {changed > 0 && (
        <div className="headline-marks">
          {marks.map(({ verdict, key }) => (
            <Mark key={key} of={verdict} />
          ))}
        </div>
      )}
      <div className="meta">
        {verdictOrder.map((verdict) => (
          <PageLink key={verdict} {...destination(overview, verdict, environment)} className="inline">
            <Mark of={verdict} />
            <strong>{number(verdicts[verdict])}</strong> {verdictLabels[verdict].toLowerCase()}
          </PageLink>
        ))}
        {perMark > 1 && <span>One mark is up to {number(perMark)} changes.</span>}
        {doubtful > 0 && (
          <a href="#playbooks" className="push headline-doubt">
            Not everything was checked: see {plural(doubtful, "playbook")}
          </a>
        )}
      </div>
    </section>
  );
}
