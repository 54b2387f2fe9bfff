import { z } from "zod";
import { inProject, label, page, text } from "./common.ts";
import type { RouteTable } from "./route.ts";

export const environment = z.object({
  name: z.string(),
  branches: z
    .array(z.string())
    .nullable()
    .describe("The branches that it follows: a check from another is a preview. Null while every check counts."),
  learnt: z.boolean().describe("They were learnt from its runs, not set"),
});
export type Environment = z.infer<typeof environment>;

export const environmentRoutes = {
  "GET /projects/:project/environments": {
    summary: "The project's environments, with the branches that each follows",
    access: "read",
    params: inProject,
    response: page(environment),
  },
  "PATCH /projects/:project/environments/:name": {
    summary: "Set the branches that an environment follows, and judge its stored checks accordingly",
    access: "manage",
    params: inProject.extend({ name: label }),
    body: z.strictObject({
      branches: z
        .array(text(500).trim().min(1))
        .min(1, "must name a branch, or be null to have them learnt")
        .max(50)
        .nullable()
        .describe("`*` stands for any text, as in `release/*`. Null has them learnt."),
    }),
    response: environment,
  },
} as const satisfies RouteTable;
