import { projects, runs, type Store, streams } from "@driftsift/store";
import { branchesIn, isFollowed } from "@driftsift/verdict";
import { audited } from "../accounts/audit.ts";
import { catchUp, stepMs } from "./catch-up.ts";

interface Order {
  readonly id: number;
  readonly projectId: number;
  /** Null has them learnt again. */
  readonly branches: readonly string[] | null;
  readonly actor: string;
}

/** Begins to judge again from the first check that this makes a preview, or makes count. */
export const setBranches = ({ store }: { store: Store }, { id, projectId, branches, actor }: Order) =>
  store.write(async (db) => {
    const project = await projects.lock(db, projectId);
    await streams.updateEnvironment(db, id, { branches: branches && JSON.stringify(branches) });
    const environment = await streams.environment(db, id);
    await audited(
      db,
      actor,
      projectId,
      "environment.changed",
      `${environment.name} follows ${branches?.join(", ") ?? "what it learns"}`,
    );
    const first = (await runs.checksOfBranches(db, id, environment.prunedThrough)).find(
      ({ branch, preview }) =>
        !branches || Boolean(preview) === isFollowed(branchesIn(new Map()), { branch, follows: branches }),
    );
    if (first) await catchUp({ db, project, environment }, first.sortKey, { tell: true, patienceMs: stepMs });
  });
