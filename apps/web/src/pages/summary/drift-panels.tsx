import type { ReportedDrift, ReviewSummary } from "@driftsift/contract";
import { driftEndings, driftSections } from "@driftsift/contract";
import { WindowText } from "../../components/evidence/edit-windows.tsx";
import { SensitiveTag } from "../../components/finding-row.tsx";
import { PageLink } from "../../components/links.tsx";
import { Panel } from "../../components/page.tsx";
import { Sentence } from "../../components/sentence.tsx";
import { Note } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { number, streamName } from "../../text/format.ts";

function Drift({ drift }: { drift: ReportedDrift }) {
  const { finding, hosts, status, sensitive, change, window, foundAt, endedAt, decisions } = drift;
  return (
    <li className="reported-drift">
      <div className="stack tight">
        <div className="row">
          <PageLink page="review" search={{ finding: finding.id }} className="title">
            {finding.task}
          </PageLink>
          {sensitive && <SensitiveTag />}
        </div>
        <p className="small">
          <span className="mono">{hosts.join(", ")}</span> <span className="dim">in {streamName(finding)}</span>
        </p>
        <p className="small">
          <Sentence text={change} />
        </p>
        {window ? (
          <WindowText window={window} />
        ) : (
          <p className="dim small">
            Found <Time at={foundAt} />.
          </p>
        )}
      </div>
      <ul className="stack tight small">
        {decisions.length === 0 && <li className="dim">No decision.</li>}
        {decisions.map(({ id, at, by, kind, text }) => (
          <li key={id}>
            <span className="dim">
              <Time at={at} />
            </span>{" "}
            {by && <strong>{by}</strong>}
            {kind === "comment" && " wrote:"} {text}
          </li>
        ))}
        {endedAt && driftEndings[status] && (
          <li className="dim">
            {driftEndings[status]} <Time at={endedAt} />.
          </li>
        )}
      </ul>
    </li>
  );
}

export function DriftPanels({ drift: { counts, total, items } }: Pick<ReviewSummary, "drift">) {
  return (
    <>
      {total > items.length && (
        <Note tone="warn">
          These are the first {number(items.length)} of {number(total)} entries. The Markdown has them all.
        </Note>
      )}
      {driftSections.map(([title, statuses]) => {
        const count = statuses.reduce((sum, status) => sum + counts[status], 0);
        if (count === 0 && !statuses.includes("live")) return null;
        return (
          <Panel key={title} title={title} count={count} about={statuses.includes("live") && "At the period's end"}>
            <ul className="rows">
              {count === 0 && <li className="dim">None.</li>}
              {items
                .filter(({ status }) => statuses.includes(status))
                .map((each) => (
                  <Drift key={[each.finding.id, each.foundAt, each.change, each.hosts[0]].join()} drift={each} />
                ))}
            </ul>
          </Panel>
        );
      })}
    </>
  );
}
