import type { GitStatus } from "@driftsift/contract";
import { type Db, lastLooks, type ProjectRow, projects, type Store } from "@driftsift/store";
import { counted, someOf } from "@driftsift/verdict";
import { gitStatusUrl } from "../page-links.ts";
import { overdueBefore, settingsOf } from "../project-settings.ts";
import { inUtc, now } from "../time.ts";
import { gitStatusViews } from "../views/git-status.ts";
import { broadcast } from "./announce.ts";
import type { MessageItem } from "./message.ts";
import { importedBefore } from "./news.ts";

const untoldIn = (db: Db, project: ProjectRow) =>
  lastLooks.untold(
    db,
    project.id,
    { silentBefore: "", overdueBefore: overdueBefore(project, now()) },
    importedBefore(),
  );

/** One item for the hosts that have waited for a playbook since the same check. */
function itemsOf(overdue: readonly GitStatus[], url: string): MessageItem[] {
  const groups = new Map<string, GitStatus[]>();
  for (const each of overdue) {
    const key = JSON.stringify([each.playbook, each.environment, each.waitingSince]);
    groups.get(key)?.push(each) ?? groups.set(key, [each]);
  }
  return [...groups.values()].map((group) => {
    const [{ playbook, environment, waitingSince }] = group as [GitStatus];
    const hosts = group.map(({ host }) => host);
    const waiting = group.flatMap(({ differences }) => differences.filter(({ kind }) => kind === "waiting"));
    const commit = waiting[0]?.commit ? `, commit ${waiting[0].commit.slice(0, 8)}` : "";
    const tasks = someOf([...new Set(waiting.map(({ task }) => task))]);
    const text = `Waiting since ${inUtc(waitingSince ?? "")}${commit}${tasks && `: ${tasks}`}`;
    return { kind: "overdue", title: `${playbook} (${environment}) on ${someOf(hosts)}`, text, url, hosts };
  });
}

/** Each wait is announced once. After an apply, the host's next change starts another. */
export async function announceOverdue(store: Store, origin: string): Promise<void> {
  for (const { id, ...unlocked } of await projects.all(store.db)) {
    if ((await untoldIn(store.db, { id, ...unlocked })).length === 0) continue;
    await store.write(async (db) => {
      const project = await projects.lock(db, id);
      const rows = await untoldIn(db, project);
      if (rows.length === 0) return;
      await lastLooks.markTold(db, rows);
      const url = `${gitStatusUrl(origin, project.name)}?overdue=true`;
      const hosts = counted(new Set(rows.map(({ hostId }) => hostId)).size, "host");
      const title = `Changes have waited more than ${counted(settingsOf(project).overdueAfterDays ?? 0, "day")} for an apply, on ${hosts}`;
      await broadcast(db, project, "overdue", { title, url, items: itemsOf(await gitStatusViews(db, rows), url) });
    });
  }
}
