import "./evidence.css";
import type { ChangeGroup, Evidence, UnitEvidence } from "@driftsift/contract";
import { createElement, Fragment, type ReactNode, useState } from "react";
import { useApi } from "../../api/hooks.ts";
import { number } from "../../text/format.ts";
import { verdictLabels } from "../../text/labels.ts";
import { DiffView } from "../diff/diff-view.tsx";
import { PageLink } from "../links.tsx";
import { LabelledMark } from "../mark.tsx";
import { Sentence } from "../sentence.tsx";
import { Loaded, Note } from "../states.tsx";
import { Time } from "../time.tsx";
import { EditWindows, type HostsInWindow, WindowText } from "./edit-windows.tsx";

/** Units, facts and diffs have no identity but their place, and never move. */
const inOrder = (nodes: ReactNode[]) => createElement(Fragment, null, ...nodes);

function RuleLink({ id }: { id: string | null }) {
  if (!id) return null;
  return (
    <PageLink
      page="rules"
      search={{ rule: id }}
      className="evidence-rule small"
      title="The rule that gave this verdict"
    >
      Rule: <span className="mono">{id}</span>
    </PageLink>
  );
}

function Unit({ unit, reason }: { unit: UnitEvidence; reason: string }) {
  return (
    <div className={unit.item === null ? "stack" : "stack evidence-item"}>
      {unit.item !== null && (
        <div className="meta">
          <LabelledMark of={unit.verdict ?? "silenced"} />
          <span className="mono">item: {unit.item}</span>
        </div>
      )}
      {unit.reason !== reason && (
        <p className="small">
          <Sentence text={unit.reason} /> <RuleLink id={unit.rule} />
        </p>
      )}
      {inOrder(unit.diffs.map((diff) => createElement(DiffView, { diff })))}
      {unit.facts.length > 0 && (
        <dl className="evidence-facts">
          {unit.facts.map(({ label, value }) => (
            <Fragment key={label + value}>
              <dt>{label}</dt>
              <dd className="mono evidence-lines">
                {inOrder(value.split("\n").map((line) => createElement("span", null, line)))}
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
    </div>
  );
}

export function Reason({ evidence, correction }: { evidence: Evidence; correction: ChangeGroup["correction"] }) {
  return (
    <>
      {correction && (
        <Note>
          <strong>{correction.by}</strong> corrected the verdict to {verdictLabels[correction.verdict].toLowerCase()} on{" "}
          <Time at={correction.at} />
          {correction.reason ? `: “${correction.reason}”.` : "."} The engine's own reason follows.
        </Note>
      )}
      <p className="evidence-reason">
        <Sentence text={evidence.reason} /> <RuleLink id={evidence.rule} />
      </p>
    </>
  );
}

function OmittedUnits({ run, line }: NonNullable<Evidence["omitted"]>) {
  const [asked, setAsked] = useState(false);
  const whole = useApi("GET /runs/:id/evidence/:line", { params: { id: run, line } }, { enabled: asked });
  if (asked) return <Loaded query={whole}>{(evidence) => <Units evidence={evidence} />}</Loaded>;
  return (
    <div>
      <button type="button" className="plain link small" onClick={() => setAsked(true)}>
        Load the diff
      </button>
    </div>
  );
}

/** What a reason rests on. Large diffs come only when they are asked for. */
export function EvidenceView({ evidence, windows = [] }: { evidence: Evidence; windows?: readonly HostsInWindow[] }) {
  const { omitted, window } = evidence;
  return (
    <>
      {omitted ? <OmittedUnits {...omitted} /> : <Units evidence={evidence} />}
      {windows.length > 1 ? <EditWindows windows={windows} /> : window && <WindowText window={window} />}
    </>
  );
}

function Units({ evidence }: { evidence: Evidence }) {
  const [shown, setShown] = useState(5);
  const { units, reason } = evidence;
  return (
    <>
      {inOrder(units.slice(0, shown).map((unit) => createElement(Unit, { unit, reason })))}
      {units.length > shown && (
        <button type="button" className="plain link small" onClick={() => setShown(shown + 50)}>
          Show more of the loop's {number(units.length)} changed items
        </button>
      )}
    </>
  );
}
