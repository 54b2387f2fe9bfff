import type { Overview } from "@driftsift/contract";
import { PageLink } from "../../components/links.tsx";
import { Panel } from "../../components/page.tsx";
import { Caveats, ModeTag } from "../../components/run-tags.tsx";
import { Ago } from "../../components/time.tsx";
import { VerdictBar } from "../../components/verdict-bar.tsx";
import { number, plural, streamName } from "../../text/format.ts";
import { HostTags } from "../hosts/host-tags.tsx";

export function Playbooks({ streams }: Pick<Overview, "streams">) {
  return (
    <Panel title="Playbooks" about="The last run of each">
      <ul className="rows" id="playbooks">
        {streams
          .toSorted((a, b) => Number(b.silent) - Number(a.silent))
          .map(({ silent, lastRun }) => (
            <li key={lastRun.id} className="stack tight">
              <div className="row">
                <PageLink page={`runs/${lastRun.id}`} className="title">
                  {streamName(lastRun)}
                </PageLink>
                <ModeTag run={lastRun} />
                {silent && <span className="tag warn">Silent</span>}
                <Caveats run={lastRun} />
                <span className="push dim small">
                  <Ago at={lastRun.startedAt} />
                </span>
              </div>
              <VerdictBar run={lastRun.id} counts={lastRun.verdicts} />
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
