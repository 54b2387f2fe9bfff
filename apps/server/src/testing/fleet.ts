import { createHash, randomUUID } from "node:crypto";

const sha1 = (text: string) => createHash("sha1").update(text).digest("hex");
export const wanted = "workers 4\nlog_level info\n";
export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000);

interface Script {
  at: Date;
  /** What each host's file holds. Null for a host that is down. */
  found: Record<string, string | null>;
  check?: boolean;
  taskName?: string;
  /** Adds an unguarded command. */
  noisy?: boolean;
  /** What the task asks for, if not `wanted`. */
  wants?: (host: string) => string;
}

/** Results as `copy --diff` gives them, for a story that no recording tells. */
function copyResult(found: string | null, check: boolean, wanted: string) {
  if (found === null) return { action: "copy", changed: false, unreachable: true, msg: "No route to host" };
  const dest = "/etc/app.conf";
  const result = { action: "copy", invocation: { module_args: { dest, mode: "0644" } } };
  if (found === wanted)
    return {
      ...result,
      changed: false,
      dest,
      checksum: sha1(wanted),
      diff: { before: { path: dest }, after: { path: dest } },
    };
  const diff = [{ before: found, after: wanted, before_header: dest, after_header: dest }];
  return { ...result, changed: true, diff, ...(check ? {} : { dest, checksum: sha1(wanted) }) };
}

export function scriptedRun({
  at,
  found,
  check = false,
  taskName = "Write app.conf",
  noisy = false,
  wants = () => wanted,
}: Script) {
  const duration = { start: at.toISOString(), end: new Date(+at + 5000).toISOString() };
  const each = (result: (text: string | null, host: string) => object) =>
    Object.fromEntries(Object.entries(found).map(([host, text]) => [host, result(text, host)]));
  const task = (name: string, line: number, hosts: object) => ({
    task: { id: randomUUID(), name, path: `/infra/site.yml:${line}`, duration },
    hosts,
  });
  const command = {
    action: "command",
    changed: true,
    cmd: ["uptime"],
    rc: 0,
    invocation: { module_args: { _raw_params: "uptime" } },
  };
  const tasks = [
    task(
      taskName,
      4,
      each((text, host) => copyResult(text, check, wants(host))),
    ),
    ...(noisy
      ? [
          task(
            "Read the uptime",
            9,
            each(() => command),
          ),
        ]
      : []),
  ];
  const play = { id: randomUUID(), name: "Site", path: "/infra/site.yml:1", duration };
  return {
    text: JSON.stringify({ plays: [{ play, tasks }], stats: each(() => ({})) }),
    params: { mode: check ? "check" : "apply" },
  };
}
