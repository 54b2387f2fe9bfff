import { findings, type Store } from "@driftsift/store";
import { mutedEverywhere, unresolved } from "@driftsift/verdict";
import { announceEndedMutes } from "../notify/announce.ts";
import { now } from "../time.ts";
import { commit } from "./edits.ts";
import { atDesk } from "./orders.ts";
import { trackedOf } from "./publish.ts";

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
        const { standing } = finding;
        const mutes = standing.mutes.filter(({ until }) => !until || until > now());
        const state = standing.state === "muted" && !mutedEverywhere(finding, mutes) ? "open" : standing.state;
        await commit(desk, row, {
          kind: "mute-ended",
          text: "The mute ended.",
          standing: { ...standing, state, reason: mutes.length ? standing.reason : null, mutes },
        });
        if (unresolved.includes(state)) reopened.push(row);
      }
      await announceEndedMutes(desk, reopened);
    });
  }
}
