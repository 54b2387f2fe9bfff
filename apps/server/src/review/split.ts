import { type Db, decisions, findings, memory, projects, type StreamRow, tasks } from "@driftsift/store";
import { type Review, reviewShard } from "@driftsift/verdict";
import { settingsOf } from "../project-settings.ts";
import { insertFinding, rowKey } from "./finding-row.ts";

/**
 * Judged again, a finding can turn out to be about several things. The first of them keeps its id. The others get a copy
 * of what people did while they were part of it. Answers whether decisions moved, so that the runs need one more pass.
 */
export async function splitFindings(db: Db, stream: StreamRow, ref: memory.MemoryRef): Promise<boolean> {
  const shard = reviewShard(stream.playbook);
  const review = (await memory.load(db, ref, [shard])).get(shard) as Review | undefined;
  if (!review?.findings.some(({ subject }) => subject)) return false;
  const taskIds = await tasks.idsByKey(db, stream.id);
  const stored = await findings.inStream(db, stream.id);
  const published = new Set(stored.map(rowKey));
  const marked = settingsOf(await projects.byId(db, stream.projectId));
  let decided = false;

  for (const { id, taskId, kind } of stored.filter(({ subject }) => !subject)) {
    const own = review.findings.filter((each) => taskIds.get(each.taskKey) === taskId && each.kind === kind);
    const parts = own.filter((each) => !published.has(rowKey({ ...each, taskId })));
    if (!parts.length) continue;
    const heir = own.some(({ subject }) => !subject) ? undefined : parts.shift();
    const edits = await decisions.ofFinding(db, id);
    const { assigneeId, version } = await findings.byId(db, id);
    if (heir) await findings.update(db, id, { subject: heir.subject });
    decided ||= heir !== undefined && edits.length > 0;
    for (const part of parts) {
      const shared = edits.filter(({ anchor }) => anchor >= part.firstSeen.startedAt);
      if (!shared.length) continue;
      const findingId = await insertFinding(db, stream, taskId, part, marked);
      await findings.update(db, findingId, { assigneeId, version });
      for (const { id: _, ...edit } of shared) await decisions.add(db, { ...edit, findingId });
      decided = true;
    }
  }
  return decided;
}
