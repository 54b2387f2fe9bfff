import { z } from "zod";

export const verdicts = ["drift", "undecided", "intended", "follow-up", "noise"] as const;
export const verdict = z.enum(verdicts);
export type Verdict = z.infer<typeof verdict>;

export const causeId = z.string().describe("`GET /causes` lists them");
export const ruleId = z
  .string()
  .nullable()
  .describe(
    "The rule that gave the verdict: `GET /rules` lists them. Null until a run from before rules had ids is judged again.",
  );
export type CauseId = z.infer<typeof causeId>;

export const mode = z.enum(["check", "apply"]);
export const status = z.enum(["ok", "changed", "failed", "skipped", "unreachable"]);
export type Status = z.infer<typeof status>;
export const proof = z.enum(["verified", "predicted", "blind", "skipped", "executed", "stateless"]);
export type Proof = z.infer<typeof proof>;

export const count = z.number().int();
export const time = z.string().describe("ISO 8601, UTC");
export const verdictCounts = z.record(verdict, count);
export type VerdictCounts = z.infer<typeof verdictCounts>;

/** PostgreSQL cannot store or compare a NUL. */
export const text = (max: number) =>
  z
    .string()
    .max(max)
    .refine((value) => !value.includes("\0"), "must not hold a NUL character");
export const label = text(200).trim().min(1);
export const flag = z.stringbool();
export const instant = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], "must be a date such as 2027-01-31 or 2027-01-31T09:00:00Z")
  .transform((value) => new Date(value).toISOString());
export const webUrl = z.url({ protocol: /^https?$/, error: "must be an http or https URL" }).pipe(text(2000));

export const projectName = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,99}$/, "must be up to 100 letters, digits, dots, dashes and underscores");
export const inProject = z.object({ project: projectName });
export const byId = z.object({ id: text(100) });
export const byIdInProject = inProject.extend(byId.shape);

export const paging = z.object({
  limit: z.coerce.number<number>().int().min(1).max(500).default(100),
  cursor: text(1000).optional(),
});
export const page = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: z.string().nullable() });
export const done = z.object({ ok: z.literal(true) });

export const person = z.object({ id: z.string(), name: z.string() });
export const runRef = z.object({ id: z.string(), startedAt: time });

export const problem = z.object({ type: z.string(), title: z.string(), status: count, detail: z.string() });
export type Problem = z.infer<typeof problem>;
