import { objectOf, placedResults, type Run } from "@driftsift/ansible";
import { type Outcome, resultAt } from "@driftsift/verdict";
import { type Finding, findingKinds } from "./model.ts";
import { plainFinding } from "./run-report.ts";
import { sourceOf } from "./source.ts";

const recapFails = ({ stats }: Run, host: string) =>
  objectOf(Object.hasOwn(stats, host) ? stats[host] : undefined).failures !== 0;

/** For commands that have no server's page to point at. */
export function failuresIn(run: Run, outcome: Outcome): Finding[] {
  const groups = new Map<string, { finding: Omit<Finding, "hosts" | "hostCount">; hosts: Set<string> }>();
  for (const { position, result } of placedResults(run)) {
    const { status, data, host } = result;
    if (status !== "failed" && status !== "unreachable") continue;
    const isHandled = status === "failed" && (result.hints?.ignoreErrors === true || !recapFails(run, host));
    // A probe that fails and is ignored or rescued is normal, unless Ansible counts it as a change too.
    if (isHandled && !data.changed) continue;
    const said = typeof data.msg === "string" && data.msg ? data.msg.slice(0, 300) : findingKinds[status];
    const reason = isHandled ? `It reports changed, and its failure is ignored or rescued: ${said}` : said;
    const { task, name, path } = resultAt(outcome, position);
    const key = `${task.id} ${status} ${isHandled}`;
    const cause = isHandled ? "handled" : null;
    const group = groups.get(key) ?? {
      finding: { ...plainFinding, kind: status, task: name, source: sourceOf(path, task.source), reason, cause },
      hosts: new Set<string>(),
    };
    groups.set(key, group);
    group.hosts.add(host);
  }
  return [...groups.values()].map(({ finding, hosts }) => ({ ...finding, hosts: [...hosts], hostCount: hosts.size }));
}
