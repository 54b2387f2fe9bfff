import { createRedactor } from "@driftsift/ansible";
import type { ProjectSettings } from "@driftsift/contract";
import type { ProjectRow } from "@driftsift/store";
import { defaultQuietDays, defaultSensitivity } from "@driftsift/verdict";
import { keyFor } from "./secrets.ts";
import { fromNow, hour } from "./time.ts";

const defaults: ProjectSettings = {
  repositoryUrl: null,
  quietDays: defaultQuietDays,
  silentAfterHours: 48,
  retireHostsAfterDays: null,
  overdueAfterDays: 7,
  redactionPatterns: [],
  storeFileContents: true,
  ...defaultSensitivity,
  keepDetailsDays: null,
  keepSummariesDays: null,
};

type StoredSettings = ProjectSettings & { readonly patternsOfStoredContents?: readonly string[] };

/** A project that does not exist yet has the defaults. */
export const settingsOf = (project: ProjectRow | undefined): StoredSettings => ({
  ...defaults,
  ...JSON.parse(project?.settings ?? "{}"),
});

export function settingsAfter(project: ProjectRow, change: Partial<ProjectSettings>): StoredSettings {
  const before = settingsOf(project);
  const dropsContents = before.storeFileContents && change.storeFileContents === false;
  return { ...before, ...change, ...(dropsContents && { patternsOfStoredContents: before.redactionPatterns }) };
}

/** What was last heard of before this time is silent. */
export const silentBefore = (project: ProjectRow) => fromNow(-settingsOf(project).silentAfterHours * hour);

export function redactorOf(project: ProjectRow | undefined, secretKey: string) {
  const { redactionPatterns: patterns, storeFileContents, patternsOfStoredContents } = settingsOf(project);
  return createRedactor({ key: keyFor(secretKey, "redaction"), patterns, storeFileContents, patternsOfStoredContents });
}
