import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { streams } from "@driftsift/store";
import { engineVersion } from "@driftsift/verdict";
import { describe, expect, it, onTestFinished } from "vitest";
import { storyRun } from "../../../scripts/decided-story.mjs";
import { root } from "../../../scripts/ready.mjs";
import { storyRun as runWithSecrets } from "../../../scripts/secrets-story.mjs";
import { openApp } from "./testing/app.ts";
import { type DatabaseKind, databases, newPostgresDatabase, queryPostgres } from "./testing/databases.ts";
import { folderForTest } from "./testing/processes.ts";

async function upgraded(kind: DatabaseKind, project: string, fixture = "ac6c708", play = storyRun) {
  const stored = (ending: string) =>
    gunzipSync(readFileSync(join(root, `fixtures/databases/decided/${fixture}.${ending}.gz`)));
  const env = { DRIFTSIFT_SECRET_KEY: "fixture", DRIFTSIFT_DATA_DIR: folderForTest() };
  if (kind === "sqlite") writeFileSync(join(env.DRIFTSIFT_DATA_DIR, "driftsift.db"), stored("db"));
  else {
    env.DRIFTSIFT_DATABASE_URL = await newPostgresDatabase();
    await queryPostgres(env.DRIFTSIFT_DATABASE_URL, stored("sql").toString());
  }
  const { admin, services, close } = await openApp(kind, env);
  onTestFinished(close);
  let minutesAgo = 60;
  const before = JSON.parse(stored(`${kind}.json`).toString()).filter((finding) => finding.project === project);
  return {
    admin,
    async rebuild() {
      const stale = await streams.environmentsJudgedBefore(services.store.db, engineVersion);
      expect(stale).toHaveLength(2);
      for (const environment of stale) while (!(await services.workers.run("rebuildStep", environment)));
    },
    async expectFindingsKept() {
      expect((await admin.all(`/projects/${project}/findings`)).map(({ id }) => id).sort()).toEqual(
        before.map(({ id }) => id).sort(),
      );
      for (const finding of before) expect(await admin.get(`/findings/${finding.id}`)).toMatchObject(finding);
    },
    /** What becomes of each change of one more check. */
    async check(state: "drifted" | "further") {
      const text = play(new Date(Date.now() - minutesAgo-- * 60_000), state);
      const run = await admin.upload(project, text, { mode: "check", commit: "aaaaaaa" });
      const fates: Record<string, string[]> = {};
      for (const change of await admin.all(`/runs/${run.id}/changes`)) {
        const fate = change.muted
          ? "muted"
          : change.correction
            ? `corrected to ${change.verdict}`
            : change.new
              ? "new"
              : "known";
        fates[change.task] = [...(fates[change.task] ?? []), fate];
      }
      return fates;
    },
  };
}

const both = (fate: string) => [fate, fate];
const asDecided = {
  Mode: both("muted"),
  "Mode and owner": both("muted"),
  Lines: both("corrected to intended"),
  Accounts: both("muted"),
  Firewall: ["muted", "known"],
  Service: both("known"),
  "Another collection": both("corrected to noise"),
  Noise: both("known"),
};
const withFurtherFacts = { ...asDecided, Mode: both("new"), Lines: both("new"), Accounts: both("new") };

describe.each(databases.flatMap((kind) => ["kept", "pruned"].map((project) => [kind, project] as const)))(
  "decisions that the first release stored on %s, with their runs %s",
  (kind, project) => {
    it("hold before, during and after the rebuild, and cover no further fact", async () => {
      const site = await upgraded(kind, project);
      await site.expectFindingsKept();
      expect(await site.check("drifted")).toEqual(asDecided);
      await site.expectFindingsKept();
      await site.rebuild();
      await site.expectFindingsKept();
      expect(await site.check("drifted")).toEqual(asDecided);
      await site.expectFindingsKept();
      expect(await site.check("further")).toEqual(withFurtherFacts);
    });

    it("hold where this release hides more than that one did, or less", async () => {
      const site = await upgraded(kind, project, "ac6c708-secrets", runWithSecrets);
      const all = (fate: string) => ({
        Community: both(fate),
        Cluster: both(fate),
        Defaults: both(fate),
        Noise: both("known"),
      });
      for (let before = 0; before < 2; before++) expect(await site.check("drifted")).toEqual(all("muted"));
      await site.rebuild();
      expect(await site.check("drifted")).toEqual(all("muted"));
      await site.expectFindingsKept();
      expect(await site.admin.all(`/projects/${project}/findings?kind=noise`)).toMatchObject([{ task: "Noise" }]);
      expect(await site.check("further")).toEqual(all("new"));

      const { settings } = await site.admin.get(`/projects/${project}`);
      const log = JSON.stringify(await site.admin.all(`/projects/${project}/audit`));
      expect(settings.repositoryUrl).toBe("https://git.example.org/infra.git");
      expect(log).toContain("repositoryUrl = https://git.example.org/infra.git, quietDays = 30");
    });

    it("hold through a new redaction pattern", async () => {
      const site = await upgraded(kind, project);
      await site.rebuild();
      await site.check("drifted");
      await site.admin.ok("PATCH", `/projects/${project}`, { redactionPatterns: ["before you (\\w+)"] });
      await site.admin.ok("POST", `/projects/${project}/redact`);
      expect(await site.check("drifted")).toEqual(asDecided);
      await site.expectFindingsKept();
    });
  },
);
