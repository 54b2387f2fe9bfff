// Reads the check that is to prove a patch.
import { type JsonObject, objectOf, type PlacedResult, placedResults, type Run } from "@driftsift/ansible";
import type { FindingOutline } from "@driftsift/contract";
import { someOf } from "@driftsift/verdict";
import { attempt, CannotEdit } from "../checkout/edit.ts";
import type { Expectation } from "./modules/index.ts";
import { hunksBetween, linesOf } from "./text/hunks.ts";

export interface Proof {
  readonly outcome: "passed" | "failed" | "unknown";
  readonly reasons: readonly string[];
}

function linesDiffering(wanted: string, found: string): number {
  const hunks = attempt(() => hunksBetween(wanted, found));
  if (hunks instanceof CannotEdit) return Number.POSITIVE_INFINITY;
  return hunks.reduce(
    (sum, { from, to, text }) => sum + linesOf(wanted.slice(from, to)).length + linesOf(text).length,
    0,
  );
}

const diffsIn = (data: JsonObject): JsonObject[] =>
  [data, ...(Array.isArray(data.results) ? data.results : [])].flatMap((each) =>
    [objectOf(each).diff ?? []].flat().map(objectOf),
  );

/** A time stamp, or a rollout that waits, goes on changing the file. The edit itself must be gone from the diff. */
function stillDiffers({ texts, fields }: Expectation, results: readonly PlacedResult[]): boolean {
  const diffs = results.flatMap(({ result }) => (result.status === "changed" ? diffsIn(result.data) : []));
  const inText = texts.some(({ path, found, wanted }) =>
    diffs.some(({ before, after, before_header: header }) => {
      const isOfFile = !header || String(header).replace(/ \(content\)$/, "") === path;
      return (
        isOfFile &&
        typeof before === "string" &&
        typeof after === "string" &&
        linesDiffering(after, before) > linesDiffering(wanted, found)
      );
    }),
  );
  const inField = fields.some(({ path, name }) =>
    diffs
      .map(({ before, after }) => [objectOf(before), objectOf(after)] as const)
      .some(([before, after]) => (before.path ?? path) === path && before[name] !== after[name]),
  );
  return inText || inField;
}

const fileName = (path: string | null) => /([^/]*):\d+$/.exec(path ?? "")?.[1];

export function proofOf(runs: readonly Run[], outline: FindingOutline, expectations: readonly Expectation[]): Proof {
  const results = runs.flatMap(placedResults);
  const before = ({ task }: PlacedResult) =>
    outline.tasks.filter(({ name, path }) => name === task.name && fileName(path) === fileName(task.path));
  const recorded = outline.tasks.find(({ isFinding }) => isFinding);
  // A name with variables in it is rendered for the first host, which the limit has changed.
  const isOfFinding = (placed: PlacedResult) =>
    before(placed).some(({ isFinding }) => isFinding) ||
    (before(placed).length === 0 &&
      fileName(placed.task.path) === fileName(recorded?.path ?? null) &&
      String(placed.result.data.action).endsWith(recorded?.module ?? ""));
  const hosts = [...new Set(expectations.map(({ host }) => host))];
  const on = (host: string) =>
    results.filter(({ result }) => result.host === (outline.localhost === host ? "localhost" : host));
  const own = (host: string) => on(host).filter(isOfFinding);
  const hostsWhere = (test: (host: string) => boolean, what: string) =>
    hosts.some(test) ? [`${what} on ${someOf(hosts.filter(test))}`] : [];

  const isNews = (host: string) => (placed: PlacedResult) => {
    const [earlier, { status, hints }] = [before(placed), placed.result];
    if (status === "failed") return !hints?.ignoreErrors && !earlier.some(({ failed }) => failed);
    const changedThen = earlier.some(
      ({ changes, handler }) => handler || changes.some((change) => change.hosts.includes(host)),
    );
    return status === "changed" && earlier.length > 0 && !changedThen;
  };
  const news = hosts.flatMap((host) => on(host).filter(isNews(host)));
  const faults = [
    ...hostsWhere(
      (host) => expectations.some((each) => each.host === host && stillDiffers(each, own(host))),
      "the task still undoes the edit",
    ),
    ...new Set(
      news.map(
        ({ task, result }) => `\`${task.name}\` now ${result.status === "failed" ? "fails" : "changes the host"}`,
      ),
    ),
  ];
  if (faults.length > 0) return { outcome: "failed", reasons: faults };
  const unseen = hostsWhere(
    (host) => !own(host).some(({ result }) => result.status === "ok" || result.status === "changed"),
    "the check did not run the task",
  );
  if (unseen.length > 0) return { outcome: "unknown", reasons: unseen };
  const noisy = hostsWhere(
    (host) => own(host).some(({ result }) => result.status === "changed"),
    "the task would still change something else",
  );
  return { outcome: "passed", reasons: noisy };
}
