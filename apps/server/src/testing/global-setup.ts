import type { TestProject } from "vitest/node";
import { buildNode } from "../../../../scripts/bundles.mjs";
import { startPostgres } from "../../../../scripts/postgres-server.mjs";

/** Tests start the built server and its workers, and share one PostgreSQL server, each with a database of its own. */
export async function setup(project: TestProject) {
  await buildNode();
  const postgres = await startPostgres();
  project.provide("postgresUrl", postgres.url);
  return () => postgres.stop();
}
