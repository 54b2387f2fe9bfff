import type { Services } from "../services.ts";
import type { Router } from "./router.ts";

export function summaryRoutes(route: Router, { workers }: Services): void {
  route("GET /projects/:project/summary", ({ project, query, origin }) =>
    workers.run("summarise", { ...query, projectId: project.id, origin }),
  );

  route("GET /projects/:project/summary/markdown", async ({ project, query, origin, reply }) => {
    const { markdown } = await workers.run("summaryInWords", { ...query, projectId: project.id, origin });
    return reply.type("text/markdown; charset=utf-8").send(markdown);
  });
}
