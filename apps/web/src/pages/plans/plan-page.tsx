import { noiseLeftOut, type Plan, type PlanItem, planCaveats, planHeadline, planSections } from "@driftsift/contract";
import { useNavigate } from "@tanstack/react-router";
import { createElement } from "react";
import { request } from "../../api/client.ts";
import { useApi } from "../../api/hooks.ts";
import { type SignedLine, SignedLines } from "../../components/diff/signed-lines.tsx";
import { DialogButton } from "../../components/form.tsx";
import { Commit, OutsideLink, PageLink, pagePath, Source } from "../../components/links.tsx";
import { Page, Panel } from "../../components/page.tsx";
import { Sentence } from "../../components/sentence.tsx";
import { Loaded, Note } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { useProject } from "../../shell/project.ts";
import { plural, streamName } from "../../text/format.ts";
import { usePathPart } from "../../url/url-state.ts";

const signed = (line: string): SignedLine =>
  line.startsWith("@@ ") ? { sign: "@", text: line.slice(3, -3) } : { sign: line.charAt(0), text: line.slice(1) };

function Item({ item, commit }: { item: PlanItem; commit: string | null }) {
  const { task, source, hosts, notes, lines, linesLeftOut, findings } = item;
  const rest = linesLeftOut > 0 ? [{ sign: "@", text: plural(linesLeftOut, "more line") }] : [];
  return (
    <li className="stack" style={{ gap: 6 }} aria-label={task ?? hosts}>
      <div className="row apart">
        <span className="title">{task ?? hosts}</span>
        <span className="meta">
          {task !== null && hosts && <span>on {hosts}</span>}
          <Source source={source} commit={commit} />
        </span>
      </div>
      {notes.length + findings.length > 0 && (
        <p>
          <Sentence text={notes.join(" ")} />
          {findings.map(({ id }) => (
            <span key={id}>
              {" "}
              <PageLink page="review" search={{ finding: id }} className="link">
                Open its finding
              </PageLink>
            </span>
          ))}
        </p>
      )}
      {lines.length > 0 && <SignedLines lines={[...lines.map(signed), ...rest]} />}
    </li>
  );
}

function DeletePlan({ id }: { id: string }) {
  const project = useProject().name;
  const navigate = useNavigate();
  async function remove() {
    await request("DELETE /projects/:project/plans/:id", { params: { project, id } });
    await navigate({ to: pagePath(project, "plans") });
  }
  return (
    <DialogButton label="Delete" title="Delete this plan?" submit="Delete" onSubmit={remove}>
      <p>It is erased from this server. Its comment stays on the pull request.</p>
    </DialogButton>
  );
}

function PlanView({ plan }: { plan: Plan }) {
  const { canManage } = useProject();
  const about = (
    <>
      <span>{streamName(plan)}</span>
      <Time at={plan.startedAt} />
      <Commit commit={plan.commit} />
      {plan.ciUrl && <OutsideLink href={plan.ciUrl}>CI job</OutsideLink>}
    </>
  );
  return (
    <Page
      title={plan.branch ? `Plan for ${plan.branch}` : "Plan"}
      about={about}
      actions={canManage && <DeletePlan id={plan.id} />}
    >
      <p>
        <strong>{planHeadline(plan)}</strong> <span className="dim">{noiseLeftOut(plan)}</span>
      </p>
      {planCaveats(plan).map((caveat) => (
        <Note key={caveat} tone="warn">
          {caveat}
        </Note>
      ))}
      {planSections(plan).map(({ id, title, items }) => (
        <Panel key={id} title={title} count={items.length}>
          {createElement(
            "ul",
            { className: "rows" },
            ...items.map((item) => createElement(Item, { item, commit: plan.commit })),
          )}
        </Panel>
      ))}
    </Page>
  );
}

export default function PlanPage() {
  const params = { project: useProject().name, id: usePathPart("id") };
  return (
    <Loaded query={useApi("GET /projects/:project/plans/:id", { params })}>{(plan) => <PlanView plan={plan} />}</Loaded>
  );
}
