import { projects, type Store, streams } from "@driftsift/store";
import { announceNews } from "../notify/announce-news.ts";
import { resume } from "./catch-up.ts";

/** One short transaction for an environment that is behind. Answers whether it has caught up. */
export const catchUpStep = ({ store }: { store: Store }, order: { id: number; projectId: number; origin: string }) =>
  store.write(async (db) => {
    const project = await projects.lock(db, order.projectId);
    const scope = { db, project, environment: await streams.environment(db, order.id) };
    const caughtUp = await resume(scope);
    await announceNews(scope, order.origin);
    return caughtUp;
  });
