import { findings, type Store } from "@driftsift/store";
import { unresolved } from "@driftsift/verdict";
import { announceEndedMutes } from "../notify/announce.ts";
import { now } from "../time.ts";
import { commit } from "./commit.ts";
import { trackedOf } from "./finding-row.ts";
import { atDesk } from "./orders.ts";
import { withMutesLeft } from "./standing.ts";

/** A mute ends by the clock, not by the runs' time: a person picked the date from a calendar. */
export async function endDueMutes(store: Store, origin: string): Promise<void> {
  const due = await findings.withMuteEndedBy(store.db, now());
  for (const projectId of new Set(due.map((finding) => finding.projectId))) {
    await atDesk(store, { projectId, actor: null, origin }, async (desk) => {
      const reopened = [];
      // Read again under the lock: another replica may have been here first.
      for (const { id } of (await findings.withMuteEndedBy(desk.db, now())).filter(
        (finding) => finding.projectId === projectId,
      )) {
        const row = await findings.byId(desk.db, id);
        const finding = trackedOf(row);
        const standing = withMutesLeft(
          finding,
          finding.standing.mutes.filter(({ until }) => !until || until > now()),
        );
        await commit(desk, row, { kind: "mute-ended", text: "The mute ended.", standing });
        if (unresolved.includes(standing.state)) reopened.push(row);
      }
      await announceEndedMutes(desk, reopened);
    });
  }
}
