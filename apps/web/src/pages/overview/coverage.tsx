import type { Overview } from "@driftsift/contract";
import { request } from "../../api/client.ts";
import { DialogButton } from "../../components/form.tsx";
import { PageLink } from "../../components/links.tsx";
import { Panel } from "../../components/page.tsx";
import { Caveats, ModeTag } from "../../components/run-tags.tsx";
import { Ago } from "../../components/time.tsx";
import { VerdictBar } from "../../components/verdict-bar.tsx";
import { useProject } from "../../shell/project.ts";
import { number, plural, streamName } from "../../text/format.ts";
import { HostTags } from "../hosts/host-tags.tsx";

function Retirement({ stream }: { stream: Overview["streams"][number] }) {
  const params = { project: useProject().name, id: stream.id };
  const action = stream.retired ? "Bring back" : "Retire";
  return (
    <DialogButton
      label={action}
      title={`${action} ${streamName(stream)}?`}
      submit={action}
      onSubmit={() => request("PATCH /projects/:project/streams/:id", { params, body: { retired: !stream.retired } })}
    >
      <p>
        {stream.retired
          ? "Its last run counts again, and it is reported while it is silent."
          : "It is no longer reported as silent. Its history and open findings stay, and its next run brings it back."}
      </p>
    </DialogButton>
  );
}

export function Playbooks({ streams }: Pick<Overview, "streams">) {
  const { canReview } = useProject();
  return (
    <Panel title="Playbooks" about="The last run of each">
      <ul className="rows" id="playbooks">
        {streams
          .toSorted((a, b) => Number(b.silent) - Number(a.silent) || Number(a.retired) - Number(b.retired))
          .map((stream) => (
            <li key={stream.id} className="stack tight">
              <div className="row">
                <PageLink page={`runs/${stream.lastRun.id}`} className="title">
                  {streamName(stream)}
                </PageLink>
                <ModeTag run={stream.lastRun} />
                {stream.silent && <span className="tag warn">Silent</span>}
                {stream.retired && <span className="tag">Retired</span>}
                <Caveats run={stream.lastRun} />
                <span className="push dim small">
                  <Ago at={stream.lastRun.startedAt} />
                </span>
              </div>
              <div className="row">
                <VerdictBar run={stream.lastRun.id} counts={stream.lastRun.verdicts} />
                {canReview && (stream.silent || stream.retired) && (
                  <span className="push">
                    <Retirement stream={stream} />
                  </span>
                )}
              </div>
            </li>
          ))}
      </ul>
    </Panel>
  );
}

export function MissingHosts({ overview, environment }: { overview: Overview; environment: string | undefined }) {
  const { hosts, missingHosts } = overview;
  const counts = (["unreachable", "silent"] as const).map(
    (show) =>
      hosts[show] > 0 && (
        <PageLink key={show} page="hosts" search={{ show, environment }} className="link">
          {number(hosts[show])} {show}
        </PageLink>
      ),
  );
  return (
    <Panel title="Hosts not heard from" actions={counts}>
      {missingHosts.length === 0 ? (
        <p className="padded dim">
          None: recent runs reached{" "}
          <PageLink page="hosts" search={{ environment }}>
            {plural(hosts.total, "host")}
          </PageLink>
          .
        </p>
      ) : (
        <ul className="rows">
          {missingHosts.map((host) => (
            <li key={host.id} className="row">
              <PageLink page={`hosts/${host.id}`} className="mono">
                {host.name}
              </PageLink>
              <HostTags host={host} />
              <span className="push dim small">
                last seen <Ago at={host.lastSeenAt} />
              </span>
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}
