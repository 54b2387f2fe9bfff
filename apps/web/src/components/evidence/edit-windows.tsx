import type { EditWindow } from "@driftsift/contract";
import { useState } from "react";
import { number } from "../../text/format.ts";
import { PageLink } from "../links.tsx";
import { Time } from "../time.tsx";

export type HostsInWindow = EditWindow & { hosts: string[]; hostCount: number };

const shownAtFirst = 5;

export function byWindow(hosts: readonly { name: string; window: EditWindow | null }[]): HostsInWindow[] {
  const windows = new Map<string, HostsInWindow>();
  for (const { name, window } of hosts) {
    if (!window) continue;
    const entry = windows.get(window.fromRun + window.to) ?? { ...window, hosts: [], hostCount: 0 };
    windows.set(window.fromRun + window.to, entry);
    entry.hostCount = entry.hosts.push(name);
  }
  return [...windows.values()].sort((a, b) => a.to.localeCompare(b.to));
}

export function WindowText({ window, lead = "Last" }: { window: EditWindow; lead?: string }) {
  return (
    <p className="dim small">
      {lead} seen clean in{" "}
      <PageLink page={`runs/${window.fromRun}`}>
        the run of <Time at={window.from} />
      </PageLink>
      , first seen changed <Time at={window.to} />.
    </p>
  );
}

/** For hosts that have the same edit, and did not get it at the same time. */
export function EditWindows({ windows }: { windows: readonly HostsInWindow[] }) {
  const [all, setAll] = useState(false);
  return (
    <ul className="stack tight" aria-label="When each host drifted">
      {windows.slice(0, all ? undefined : shownAtFirst).map(({ hosts, hostCount, ...window }) => {
        const shown = hosts.slice(0, all ? undefined : shownAtFirst);
        const more = hostCount > shown.length ? ` and ${number(hostCount - shown.length)} more` : "";
        return (
          <li key={window.fromRun + window.to}>
            <WindowText window={window} lead={`${shown.join(", ")}${more}: last`} />
          </li>
        );
      })}
      {!all && windows.length > shownAtFirst && (
        <li>
          <button type="button" className="plain link small" onClick={() => setAll(true)}>
            Show all {number(windows.length)} windows
          </button>
        </li>
      )}
    </ul>
  );
}
