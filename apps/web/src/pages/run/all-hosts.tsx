import type { ChangeGroup, RunDetail } from "@driftsift/contract";
import { usePages } from "../../api/hooks.ts";
import { HostName } from "../../components/host-names.tsx";
import { StateLink } from "../../components/links.tsx";
import { number } from "../../text/format.ts";

/** The hosts of a group beyond those that came with it, read a page at a time. */
export function AllHosts({ run, group }: { run: RunDetail; group: ChangeGroup }) {
  const verdict = group.kind === "silenced" ? undefined : group.kind;
  const query = { task: group.task.id, fingerprint: group.fingerprint, verdict, limit: 500 };
  const changes = usePages(
    "GET /runs/:id/changes",
    { params: { id: run.id }, query },
    { enabled: verdict !== undefined },
  );
  const names = new Set(changes.data?.map(({ host }) => host).filter((host) => !group.hosts.includes(host)));
  const more = `and ${number(group.hostCount - group.hosts.length - names.size)} more`;
  if (!verdict) {
    return (
      <StateLink set={{ tab: "results", task: group.task.id }} className="link small">
        {more}
      </StateLink>
    );
  }
  return (
    <>
      {[...names].map((name) => (
        <HostName key={name} name={name} environment={run.environment} />
      ))}
      {(changes.hasMore || !changes.data) && (
        <button type="button" className="plain link small" onClick={changes.loadMore}>
          {more}
        </button>
      )}
    </>
  );
}
