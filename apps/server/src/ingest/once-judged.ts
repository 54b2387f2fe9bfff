import type { UploadAnswer } from "@driftsift/contract";
import { runs } from "@driftsift/store";
import { untilCaughtUp } from "../jobs/until-caught-up.ts";
import type { Services } from "../services.ts";
import { answersFor } from "./answer.ts";
import type { TakenIn } from "./take-in.ts";

/** An answer says that the run is judged, and every run after it judged again. */
export async function onceJudged(
  { store, workers }: Services,
  { answer, stored, behind }: TakenIn,
  place: { project: string; origin: string },
): Promise<UploadAnswer> {
  if (!behind.length) return answer;
  for (const environment of behind) await untilCaughtUp(workers, environment, place.origin);
  const ids = stored.map(({ id }) => id);
  return { ...answer, runs: answersFor(stored, await runs.byIds(store.db, ids), place) };
}
