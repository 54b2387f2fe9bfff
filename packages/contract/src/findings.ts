import { z } from "zod";
import {
  byId,
  causeId,
  count,
  flag,
  inProject,
  instant,
  label,
  page,
  paging,
  person,
  runRef,
  text,
  time,
  verdict,
} from "./common.ts";
import { correction, editWindow, evidence } from "./evidence.ts";
import { advice } from "./noise.ts";
import type { RouteTable } from "./route.ts";

export const findingKind = z.enum(["drift", "undecided", "noise", "silenced"]);
export type FindingKind = z.infer<typeof findingKind>;
export const findingState = z.enum(["open", "acknowledged", "muted", "closed"]);
export type FindingState = z.infer<typeof findingState>;
export const condition = z.enum(["present", "corrected", "gone"]);
export type Condition = z.infer<typeof condition>;
const chosenResolution = z.enum(["reverted", "adopted", "expected", "wrong-verdict"]);
export const resolution = z
  .enum([...chosenResolution.options, "gone", "withdrawn"])
  .describe("`gone`: closed by itself. `withdrawn`: the runs, judged again, no longer show it.");
export type Resolution = z.infer<typeof resolution>;

const endedIn = {
  run: runRef.describe("The first run that no longer found the edit, or the apply that put it right"),
  commit: z.string().nullable().describe("That run's"),
};

export const hostsEnding = z.object({
  hosts: z.array(z.string()).readonly(),
  how: z.enum(["reverted", "adopted", "unknown"]),
  applied: z.boolean().describe("That run put it right itself"),
  ...endedIn,
});
export type HostsEnding = z.infer<typeof hostsEnding>;

export const finding = z.object({
  id: z.string(),
  url: z.string(),
  project: z.string(),
  kind: findingKind,
  task: z.string().describe("Under an include in a loop, the task's name for the item that it is about"),
  taskId: z.string(),
  source: z.string().nullable(),
  playbook: z.string(),
  environment: z.string(),
  cause: causeId.nullable(),
  summary: z.string().describe("The reason for its newest pressing edit. Under the filter `host`, for that host's."),
  hosts: z.array(z.string()),
  condition: condition.describe("That of its most pressing host, or of the host that was asked for"),
  sensitive: z.boolean().describe("It is in a path or module that the project marks so"),
  conditions: z.record(condition, count).describe("How many of its hosts are in each condition"),
  state: findingState,
  reason: z.string().nullable().describe("Why a person set that state"),
  resolution: resolution.nullable(),
  ending: z
    .object({ how: z.enum(["reverted", "adopted"]), ...endedIn })
    .nullable()
    .describe(
      "For drift that no host has any more, where the runs show that it ended in one way on all of them. Null in a summary.",
    ),
  until: time.nullable().describe("When its mute, or the first of several, ends"),
  mutedHosts: z.array(z.string()).nullable().describe("The mute's scope; null for all hosts"),
  recurrences: count,
  keepsReturning: z.boolean().describe("It returns after every apply: something else manages this target"),
  assignee: person.nullable(),
  firstSeen: runRef,
  lastSeen: runRef,
  version: count.describe("Moves with every edit, and when a run changes the state or the evidence"),
});
export type Finding = z.infer<typeof finding>;

export const timelineEntry = z.object({
  id: z.string(),
  at: time,
  kind: z.enum([
    ...["opened", "recurred", "new-evidence", "closed-itself", "mute-ended"],
    ...["state", "assigned", "comment", "corrected", "undone"],
  ] as const),
  by: z.string().nullable().describe("Null when a run or the clock did it"),
  run: z.string().nullable(),
  text: z.string().describe("What happened; for a comment, the comment"),
});
export type TimelineEntry = z.infer<typeof timelineEntry>;

const takeBackId = z.string().describe("Pass it as `takeBack`");

export const mute = z.object({
  id: takeBackId,
  hosts: z.array(z.string()).readonly().nullable().describe("Null for all hosts"),
  fingerprints: z.array(z.string()).readonly(),
  change: z.string().nullable().describe("What it covers, in words"),
  until: time.nullable(),
  reason: z.string().nullable(),
  by: z.string().nullable(),
  at: time.nullable(),
});
export type Mute = z.infer<typeof mute>;

export const findingDetail = finding.extend({
  commit: z.string().nullable(),
  advice: advice.nullable(),
  groups: z
    .array(
      z.object({
        fingerprint: z.string(),
        hosts: z.array(z.object({ id: z.string(), name: z.string(), condition, window: editWindow.nullable() })),
        indistinct: z.boolean().describe("The output does not show what differs, so another edit looks the same"),
        run: z.string().describe("The run that the evidence is from"),
        evidence,
        muted: z.boolean(),
        correction: correction.nullable(),
      }),
    )
    .describe("Its hosts grouped by their evidence: the 50 most pressing groups"),
  groupCount: count,
  endings: z.array(hostsEnding).describe("How the drift ended on each host that no longer has it, oldest first"),
  mutes: z.array(mute),
  corrections: z.array(
    correction.extend({
      id: takeBackId,
      engineVerdict: verdict,
      hosts: z.array(z.string()).describe("Those that have its evidence. It holds on any host, and has no end."),
      change: z.string().nullable(),
    }),
  ),
  timeline: z.array(timelineEntry).describe("Oldest first"),
});
export type FindingDetail = z.infer<typeof findingDetail>;

export const findingEdit = z.strictObject({
  state: findingState.optional(),
  reason: text(2000).optional().describe("Required for a mute"),
  until: instant.nullable().optional(),
  hosts: z
    .array(text(500))
    .min(1)
    .max(50_000)
    .nullable()
    .optional()
    .describe("A mute's scope; all hosts when left out"),
  resolution: chosenResolution.optional(),
  verdict: verdict.optional().describe("With `wrong-verdict`: what it should have been"),
  takeBack: text(100).optional().describe("The id of one of its mutes or corrections, which then ends"),
  assignee: text(100).nullable().optional().describe("A user's id"),
  version: count.optional().describe("The version that you saw. The answer is 409 if the finding has moved on."),
});
export type FindingEdit = z.infer<typeof findingEdit>;

const edited = finding.extend({
  editId: z.string().describe("Pass it to `undo`"),
  warnings: z.array(z.string()).describe("Where the edit does less than it seems to"),
});
/** As many as the largest queue has, so that one edit can go to them all. */
const mostAtOnce = 10_000;

export const findingFilter = z.object({
  state: z
    .enum([...findingState.options, "unresolved"])
    .optional()
    .describe("`unresolved` is open or acknowledged"),
  kind: z
    .enum([...findingKind.options, "needs-review"])
    .optional()
    .describe("`needs-review` is every kind but noise"),
  assignee: text(100).optional().describe("A user's id, `me` or `none`"),
  environment: label.optional(),
  playbook: label.optional(),
  host: text(500).optional(),
  group: text(500).optional().describe("An inventory group, where the plugin gave them"),
  condition: condition.optional().describe("That of its most pressing host"),
  sensitive: flag.optional(),
});
export type FindingFilter = z.infer<typeof findingFilter>;

export const findingRoutes = {
  "GET /projects/:project/findings": {
    summary: "The review queue: drift that is still present first, and within that what is sensitive",
    access: "read",
    params: inProject,
    query: paging.extend(findingFilter.shape),
    response: page(finding).extend({
      counts: z.record(findingState, count).describe("Under every filter but `state`"),
    }),
  },
  "GET /projects/:project/findings/export": {
    summary: "The findings as CSV",
    access: "read",
    params: inProject,
    query: findingFilter,
    response: z.string(),
    produces: "text/csv",
  },
  "PATCH /projects/:project/findings": {
    summary: "Make one edit to several findings: to all of them, or to none",
    access: "review",
    params: inProject,
    body: z.strictObject({
      findings: z
        .array(z.object({ id: text(100), version: count.optional() }))
        .min(1)
        .max(mostAtOnce),
      edit: findingEdit.omit({ version: true }),
    }),
    response: z.object({ items: z.array(edited) }),
  },
  "POST /projects/:project/findings/undo": {
    summary: "Take back your own edits, newest first, unless somebody else or a run has changed the finding since",
    access: "review",
    params: inProject,
    body: z.strictObject({ editIds: z.array(text(100)).min(1).max(mostAtOnce) }),
    response: z.object({ items: z.array(finding) }),
  },
  "GET /findings/:id": {
    summary: "A finding with its evidence and timeline",
    access: "read",
    params: byId,
    response: findingDetail,
  },
  "PATCH /findings/:id": {
    summary: "Set a finding's state or assignee, or take back a mute or a correction",
    access: "review",
    params: byId,
    body: findingEdit,
    response: edited,
  },
  "POST /findings/:id/comments": {
    summary: "Comment on a finding",
    access: "review",
    params: byId,
    body: z.strictObject({ text: text(10_000).trim().min(1) }),
    response: timelineEntry,
    status: 201,
  },
} as const satisfies RouteTable;
