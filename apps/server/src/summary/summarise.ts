// The summary of a period. It reads what had happened by the period's end, and nothing of how things stand today.
import { driftStatus, type ReportedDrift, type ReviewSummary } from "@driftsift/contract";
import { type Db, projects } from "@driftsift/store";
import { type FindingState, type Past, pastAt, type Standing, unresolved } from "@driftsift/verdict";
import type { WorkerContext } from "../jobs/worker-context.ts";
import { zeros } from "../judging/tallies.ts";
import { Problem } from "../problem.ts";
import { settingsOf } from "../project-settings.ts";
import { between, day, now, shifted } from "../time.ts";
import { noiseItems } from "../views/noise.ts";
import { coverageOf } from "./coverage.ts";
import { driftsIn } from "./drifts.ts";
import { findingAt, type History, historiesOf, type Reader } from "./history.ts";
import { headlineOf, summaryAsMarkdown } from "./markdown.ts";

const findingsShown = 100;
const driftsShown = 1000;
const mostDays = 62;
const stepsOfLongPeriod = 30;

interface Order {
  readonly projectId: number;
  readonly origin: string;
  readonly from?: string;
  readonly to?: string;
  readonly environment?: string;
}

type Told = History & { readonly past: Past };

function median(values: readonly number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[Math.floor((sorted.length - 1) / 2)], sorted[Math.floor(sorted.length / 2)]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}

function eventsBetween(all: readonly Told[], from: string, to: string) {
  const within = (at: string | null): at is string => at !== null && at >= from && at <= to;
  const closings = all.flatMap((history) =>
    history.past.closings.filter(({ at }) => within(at)).map((closing) => ({ ...closing, history })),
  );
  return {
    closings,
    openings: all.flatMap((history) => history.past.openings.filter(within).map(() => ({ history }))),
    found: all.flatMap(({ row, past }) =>
      row.kind === "drift" ? past.spells.map(({ countsFrom }) => countsFrom).filter(within) : [],
    ),
    medianTimeToCloseMs: median(closings.map(({ openedAt, at }) => between(openedAt, at))),
  };
}

function trendOf(from: string, length: number, found: readonly string[], foundBefore: readonly string[]) {
  const step = length > mostDays * day ? Math.ceil(length / stepsOfLongPeriod) : day;
  const trend = Array.from({ length: Math.max(1, Math.round(length / step)) }, (_, index) => {
    return { from: shifted(from, index * step), found: 0, foundBefore: 0 };
  });
  const add = (series: "found" | "foundBefore", offset: number) => {
    const point = trend[Math.floor(offset / step)] ?? trend.at(-1);
    if (point) point[series] += 1;
  };
  for (const at of found) add("found", between(from, at));
  for (const at of foundBefore) add("foundBefore", between(from, at) + length);
  return trend;
}

const rankOf = ({ status }: ReportedDrift) => driftStatus.options.indexOf(status);

async function wholeSummary(db: Db, { projectId, origin, environment, ...period }: Order) {
  const to = period.to ?? now();
  const from = period.from ?? shifted(to, -7 * day);
  if (from > to) throw new Problem(400, "`from` is after `to`. Swap them.");
  const length = between(from, to);
  const fromBefore = shifted(from, -Math.min(length, Math.max(0, Date.parse(from))));
  const project = await projects.byId(db, projectId);
  const reader: Reader = { db, project: project.name, origin, marked: settingsOf(project) };
  const all = (await historiesOf(db, projectId, { environment, activeSince: fromBefore })).map((history) => {
    return { ...history, past: pastAt(history.happenings, to) };
  });

  async function listed(entries: readonly { history: History; at?: string; standing?: Standing }[]) {
    const shown = entries
      .slice(0, findingsShown)
      .map(({ history, at = to, standing }) => findingAt(reader, history, at, standing));
    return { total: entries.length, items: await Promise.all(shown) };
  }
  const inStates = (states: readonly FindingState[]) =>
    listed(all.flatMap((history) => (states.includes(history.past.standing?.state ?? "closed") ? { history } : [])));

  const during = eventsBetween(all, from, to);
  const before = eventsBetween(all, fromBefore, shifted(from, -1));
  const drifts = all
    .flatMap((history) => (history.row.kind === "drift" ? driftsIn(reader, history, history.past, from, to) : []))
    .sort(
      (a, b) => rankOf(a) - rankOf(b) || Number(b.sensitive) - Number(a.sensitive) || between(b.foundAt, a.foundAt),
    );
  const counts = zeros(driftStatus.options);
  for (const { status, hosts } of drifts) counts[status] += hosts.length;

  const summary: ReviewSummary = {
    ...{ from, to, environment: environment ?? null },
    opened: await listed(during.openings),
    closed: await listed(during.closings),
    stillOpen: await inStates(unresolved),
    muted: await inStates(["muted"]),
    medianTimeToCloseMs: during.medianTimeToCloseMs,
    noiseFixed: await noiseItems(
      db,
      await projects.byId(db, projectId),
      { environment, status: "fixed", since: { from, to } },
      { limit: findingsShown, offset: 0 },
    ),
    found: during.found.length,
    drift: { counts, total: drifts.length, items: drifts },
    before: {
      found: before.found.length,
      opened: before.openings.length,
      closed: before.closings.length,
      medianTimeToCloseMs: before.medianTimeToCloseMs,
    },
    trend: trendOf(from, length, during.found, before.found),
    coverage: await coverageOf(db, projectId, { from, to, environment }),
  };
  return { project: project.name, summary };
}

export async function summarise({ store }: WorkerContext, order: Order): Promise<ReviewSummary> {
  const { summary } = await store.snapshot((db) => wholeSummary(db, order));
  return { ...summary, drift: { ...summary.drift, items: summary.drift.items.slice(0, driftsShown) } };
}

export async function summaryInWords({ store }: WorkerContext, order: Order) {
  const { project, summary } = await store.snapshot((db) => wholeSummary(db, order));
  return { markdown: summaryAsMarkdown(project, summary), headline: headlineOf(summary) };
}
