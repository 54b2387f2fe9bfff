import { createRedactor, type Redactor } from "@driftsift/ansible";
import type { ProjectSettings } from "@driftsift/contract";
import type { ProjectRow } from "@driftsift/store";
import { defaultOverdueDays, defaultQuietDays, defaultSensitivity, engineVersion } from "@driftsift/verdict";
import { hashOf, keyFor } from "./secrets.ts";
import { day, fromNow, hour, shifted } from "./time.ts";

const defaults: ProjectSettings = {
  repositoryUrl: null,
  quietDays: defaultQuietDays,
  silentAfterHours: 48,
  retireHostsAfterDays: null,
  overdueAfterDays: defaultOverdueDays,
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

/** A change that began to wait before this time is overdue at `time`. Empty where none ever is. */
export function overdueBefore(project: ProjectRow, time: string): string {
  const days = settingsOf(project).overdueAfterDays;
  return days === null ? "" : shifted(time, -days * day);
}

/** What was last heard of before this time is silent. */
export const silentBefore = (project: ProjectRow) => fromNow(-settingsOf(project).silentAfterHours * hour);

/** Equal for as long as a run would be redacted alike. The built-in rules change only with the engine's version. */
export function redactionOf(project: ProjectRow | undefined): string {
  const { redactionPatterns, storeFileContents } = settingsOf(project);
  return hashOf(JSON.stringify([engineVersion, redactionPatterns, storeFileContents])).slice(0, 16);
}

export function redactorOf(project: ProjectRow | undefined, secretKey: string): Redactor {
  const { redactionPatterns: patterns, storeFileContents, patternsOfStoredContents } = settingsOf(project);
  const key = keyFor(secretKey, "redaction");
  const redactor = createRedactor({ key, patterns, storeFileContents, patternsOfStoredContents });
  return { ...redactor, run: (run) => ({ ...redactor.run(run), redaction: redactionOf(project) }) };
}
