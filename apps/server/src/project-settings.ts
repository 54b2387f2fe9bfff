import { createRedactor } from "@driftsift/ansible";
import type { ProjectSettings } from "@driftsift/contract";
import type { ProjectRow } from "@driftsift/store";
import { defaultQuietDays } from "@driftsift/verdict";
import { keyFor } from "./secrets.ts";
import { fromNow, hour } from "./time.ts";

const defaults: ProjectSettings = {
  repositoryUrl: null,
  quietDays: defaultQuietDays,
  silentAfterHours: 48,
  retireHostsAfterDays: null,
  redactionPatterns: [],
  storeFileContents: true,
  keepDetailsDays: null,
  keepSummariesDays: null,
};

/** A project that does not exist yet has the defaults. */
export const settingsOf = (project: ProjectRow | undefined): ProjectSettings => ({
  ...defaults,
  ...JSON.parse(project?.settings ?? "{}"),
});

/** What was last heard of before this time is silent. */
export const silentBefore = (project: ProjectRow) => fromNow(-settingsOf(project).silentAfterHours * hour);

export function redactorOf(project: ProjectRow | undefined, secretKey: string) {
  const { redactionPatterns, storeFileContents } = settingsOf(project);
  return createRedactor({ key: keyFor(secretKey, "redaction"), patterns: redactionPatterns, storeFileContents });
}
