import { setTimeout as sleep } from "node:timers/promises";
import { news, outbox, plans, projects, streams, users } from "@driftsift/store";
import { engineVersion } from "@driftsift/verdict";
import type { FastifyBaseLogger } from "fastify";
import { settleFormerAssignees } from "../accounts/departure.ts";
import { attemptWindow } from "../accounts/sign-in.ts";
import { announceSilentStreams } from "../notify/announce.ts";
import { deliverDue } from "../notify/deliver.ts";
import { importedBefore } from "../notify/news.ts";
import { announceOverdue } from "../notify/overdue.ts";
import { announceWeeklySummaries } from "../notify/weekly-summary.ts";
import { settingsOf } from "../project-settings.ts";
import { endDueMutes } from "../review/mutes.ts";
import type { Services } from "../services.ts";
import { day, fromNow, hour, minute, now } from "../time.ts";
import { isDiskFull } from "../trouble.ts";
import { untilCaughtUp } from "./until-caught-up.ts";

/** A plan is of use while its pull request is open. */
const mostPlanDays = 90;

/** Starts what the server does unasked. Each chore is safe to run on every replica. Answers how to stop them. */
export function startChores(services: Services, origin: string, log: FastifyBaseLogger): () => Promise<void> {
  const { store, workers } = services;
  const stopping = new AbortController();
  const pause = (ms: number) => sleep(ms, undefined, { signal: stopping.signal }).catch(() => {});

  async function every(ms: number, chore: string, work: () => Promise<unknown>): Promise<void> {
    while (!stopping.signal.aborted) {
      await work().catch(async (error) => {
        log.error({ err: error, chore }, "a chore failed, and will be tried again");
        if (isDiskFull(error, store)) await services.disk.ranOut();
      });
      await pause(ms);
    }
  }

  async function judgeAgain(): Promise<void> {
    for (const environment of await streams.environmentsJudgedBefore(store.db, engineVersion)) {
      log.info({ environment: environment.name, engineVersion }, "judging stored runs again");
      while (!stopping.signal.aborted && !(await workers.run("rebuildStep", environment))) await pause(50);
    }
  }

  /** An upload sees to this itself, unless its server died first. */
  async function finishLateRuns(): Promise<void> {
    for (const environment of await streams.unfinishedEnvironments(store.db))
      await untilCaughtUp(workers, environment, origin, stopping.signal);
  }

  async function tidy(): Promise<void> {
    await store.write(async (db) => {
      await users.removeExpired(db, now(), fromNow(-attemptWindow));
      await outbox.removeSettledBefore(db, fromNow(-90 * day));
      await news.removeWithdrawnBefore(db, importedBefore());
    });
    for (const project of await projects.all(store.db)) {
      const { keepDetailsDays, keepSummariesDays, retireHostsAfterDays } = settingsOf(project);
      const keepPlansDays = Math.min(mostPlanDays, keepDetailsDays ?? mostPlanDays, keepSummariesDays ?? mostPlanDays);
      await store.write((db) => plans.removeBefore(db, project.id, fromNow(-keepPlansDays * day)));
      if (stopping.signal.aborted || !(keepDetailsDays ?? keepSummariesDays ?? retireHostsAfterDays)) continue;
      await workers.run("prune", {
        projectId: project.id,
        keepDetailsDays,
        keepSummariesDays,
        retireHostsAfterDays,
        confirm: true,
        actor: "Retention",
      });
    }
  }

  const running = [
    every(500, "deliver notifications", () => deliverDue(services)),
    every(1000, "end mutes", () => endDueMutes(store, origin)),
    every(minute, "find silent streams", () => announceSilentStreams(store, origin)),
    every(minute, "find overdue changes", () => announceOverdue(store, origin)),
    every(10_000, "send weekly summaries", () => announceWeeklySummaries(store, origin, now())),
    every(10_000, "finish late runs", finishLateRuns),
    every(minute, "judge again", judgeAgain),
    every(hour, "tidy", tidy),
    every(day, "settle former assignees", () => store.write(settleFormerAssignees)),
  ];
  return async () => {
    stopping.abort();
    await Promise.all(running);
  };
}
