import { z } from "zod";
import { causeId, count, ruleId, time, verdict } from "./common.ts";

const lineMarks = z.object({ before: z.array(count).readonly(), after: z.array(count).readonly() });

export const diff = z
  .discriminatedUnion("kind", [
    z.object({
      kind: z.literal("text"),
      path: z.string().nullable(),
      before: z.string(),
      after: z.string(),
      noise: lineMarks.describe("Line numbers, from 1, that differ only by known noise"),
      edit: lineMarks.describe("Line numbers, from 1, that differ because of an edit outside Ansible"),
    }),
    z.object({
      kind: z.literal("fields"),
      path: z.string().nullable(),
      fields: z
        .array(z.object({ name: z.string(), before: z.string().nullable(), after: z.string().nullable() }))
        .readonly(),
    }),
    z.object({ kind: z.literal("prepared"), text: z.string() }),
  ])
  .describe("`before` is what was found on the host, and `after` what the task wants");
export type Diff = z.infer<typeof diff>;

export const difference = z.object({
  thing: z.string().describe("A path, package, service or the like"),
  aspect: z
    .string()
    .describe("Such as `line`, `field` or `existence`. `unknown` says that the output does not show what differs."),
  name: z.string().optional().describe("Of the field, or of the package that is missing"),
  expected: z.string().nullable(),
  found: z.string().nullable(),
});

export const unitEvidence = z.object({
  item: z.string().nullable().describe("The loop item"),
  target: z.string().nullable(),
  verdict: verdict.nullable().describe("Null for a silenced write"),
  rule: ruleId,
  reason: z.string(),
  differences: z
    .array(difference)
    .readonly()
    .describe("For drift and undecided changes: what a mute or a correction covers"),
  facts: z
    .array(z.object({ label: z.string(), value: z.string() }))
    .readonly()
    .describe("Background, ready to show"),
  diffs: z.array(diff).readonly(),
});
export type UnitEvidence = z.infer<typeof unitEvidence>;

export const editWindow = z
  .object({ from: time, fromRun: z.string(), to: time })
  .describe("When the drift happened: after the run that last showed none, and by when it was first seen");
export type EditWindow = z.infer<typeof editWindow>;

export const evidence = z.object({
  rule: ruleId,
  reason: z.string(),
  cause: causeId.nullable(),
  window: editWindow.nullable().describe("Where it is shown for several hosts, wide enough to hold for each"),
  returns: count.describe("How many applies in a row had corrected this drift"),
  units: z.array(unitEvidence).readonly(),
  omitted: z
    .object({ run: z.string(), line: count })
    .optional()
    .describe(
      "Its diffs, or all of its units, were left out to keep the answer small. `GET /runs/{run}/evidence/{line}` has them.",
    ),
});
export type Evidence = z.infer<typeof evidence>;

export const correction = z
  .object({ verdict, by: z.string(), at: time, reason: z.string().nullable() })
  .describe("A person's verdict, which stands in place of the engine's");
