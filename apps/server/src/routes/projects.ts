import { patternProblem } from "@driftsift/ansible";
import type { Project, ProjectSettings } from "@driftsift/contract";
import { type Db, projects, streams, type Window } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import { isAdmin, type Principal } from "../accounts/principal.ts";
import { createProject } from "../accounts/projects.ts";
import { orderRebuild } from "../operations/redact-again.ts";
import { StoredRedactor } from "../operations/redact-stored.ts";
import { retireQuietHosts } from "../operations/retire-hosts.ts";
import { found, Problem } from "../problem.ts";
import { redactionOf, redactorOf, settingsAfter, settingsOf } from "../project-settings.ts";
import { markSensitive } from "../review/finding-row.ts";
import { redactKnownFacts } from "../review/known-facts.ts";
import type { Services } from "../services.ts";
import { offsetPage } from "./paging.ts";
import type { Router } from "./router.ts";

/** Well below the minute after which proxies commonly give up on an answer. */
const rebuildPatienceMs = 20_000;

/** A clone URL often has a token in it, and every viewer sees this one. Links need none of these parts. */
function withoutCredentials(url: string): string {
  const { username, password, search, hash, origin, pathname } = new URL(url);
  return username || password || search || hash ? origin + pathname : url;
}

async function visibleTo(db: Db, principal: Principal, window: Window, id?: number): Promise<Project[]> {
  const token = principal.kind === "token" ? principal.token : null;
  if (token?.scope === "upload") return [];
  const memberId = principal.kind === "user" && !isAdmin(principal) ? principal.user.id : undefined;
  return (await projects.list(db, { id: token?.projectId ?? id, memberId }, window)).map((row) => ({
    name: row.name,
    createdAt: row.createdAt,
    role: isAdmin(principal) ? "admin" : (row.role ?? (token?.scope === "review" ? "reviewer" : "viewer")),
    hasRuns: row.someRun !== null,
    openDrift: row.openDrift ?? 0,
    // A pattern is often the secret itself.
    settings:
      isAdmin(principal) || row.role === "admin" ? settingsOf(row) : { ...settingsOf(row), redactionPatterns: [] },
  }));
}

function check({ redactionPatterns, keepDetailsDays, keepSummariesDays }: ProjectSettings): void {
  for (const [index, pattern] of redactionPatterns.entries()) {
    const problem = patternProblem(pattern);
    if (problem) throw new Problem(400, `Redaction pattern ${index + 1} cannot be used: ${problem}`);
  }
  if (keepDetailsDays && keepSummariesDays && keepSummariesDays < keepDetailsDays) {
    throw new Problem(
      400,
      "A run's details cannot outlive its summary. Make `keepSummariesDays` at least `keepDetailsDays`.",
    );
  }
}

export function projectRoutes(route: Router, { store, workers, secretKey }: Services): void {
  const viewOf = async (principal: Principal, id: number) =>
    found((await visibleTo(store.db, principal, { limit: 1, offset: 0 }, id))[0], "project");

  route("GET /projects", ({ principal, query }) =>
    offsetPage(
      query,
      (window) => visibleTo(store.db, principal, window),
      (project) => project,
    ),
  );

  route("POST /projects", async ({ body, principal, actor }) => {
    const project = await store.write((db) => createProject(db, body.name, actor.name));
    if (!project) throw new Problem(409, `There is a project named ${body.name} already. Choose another name.`);
    return viewOf(principal, project.id);
  });

  route("GET /projects/:project", ({ project, principal }) => viewOf(principal, project.id));

  /** A long history is left to the chore that finishes any rebuild. */
  async function awaitRebuild(projectId: number): Promise<void> {
    const deadline = Date.now() + rebuildPatienceMs;
    for (const environment of await streams.environmentsOf(store.db, projectId))
      while (Date.now() < deadline && !(await workers.run("rebuildStep", environment)));
  }

  route("PATCH /projects/:project", async ({ project, body: given, principal, actor }) => {
    const body = given.repositoryUrl ? { ...given, repositoryUrl: withoutCredentials(given.repositoryUrl) } : given;
    const redactsOtherwise = await store.write(async (db) => {
      const row = await projects.lock(db, project.id);
      const settings = settingsAfter(row, body);
      check(settings);
      await projects.saveSettings(db, project.id, settings);
      const saved = { ...row, settings: JSON.stringify(settings) };
      const redactsOtherwise = redactionOf(saved) !== redactionOf(row);
      if (redactsOtherwise) {
        await redactKnownFacts(db, project.id, new StoredRedactor(redactorOf(saved, secretKey)));
        // The engine must remember earlier runs as the next will be redacted, or a task would seem to ask for something new.
        for (const environment of await streams.environmentsOf(db, project.id)) await orderRebuild(db, environment);
      }
      if (body.sensitivePaths || body.sensitiveModules) await markSensitive(db, project.id, settings);
      if (body.retireHostsAfterDays) await retireQuietHosts(db, project.id, body.retireHostsAfterDays, actor.name);
      const changes = Object.entries(body).map(([name, value]) => (Array.isArray(value) ? name : `${name} = ${value}`));
      await audited(db, actor.name, project.id, "project.changed", changes.join(", "));
      return redactsOtherwise;
    });
    if (redactsOtherwise) await awaitRebuild(project.id);
    return viewOf(principal, project.id);
  });

  route("POST /projects/:project/redact", ({ project, actor }) =>
    workers.run("redactAgain", { projectId: project.id, actor: actor.name }),
  );

  route("POST /projects/:project/redact/preview", ({ project, body }) => {
    check({ ...settingsOf(project), ...body });
    return workers.run("previewRedaction", { projectId: project.id, change: body });
  });

  route("POST /projects/:project/prune", ({ project, body, actor }) => {
    const settings = { ...settingsOf(project), ...body };
    check(settings);
    return workers.run("prune", { ...settings, projectId: project.id, actor: actor.name });
  });
}
