import { ReadError, type ReadLimits, type Redactor, type Run, readRuns, withHostNamed } from "@driftsift/ansible";
import type { UploadQuery } from "@driftsift/contract";
import type { ProjectRow } from "@driftsift/store";
import { withRepositoryRoot } from "@driftsift/verdict";
import { Problem } from "../problem.ts";
import { settingsOf } from "../project-settings.ts";

const limitSettings: Record<keyof ReadLimits, string> = {
  maxBytes: "DRIFTSIFT_MAX_UPLOAD_MB",
  maxDepth: "DRIFTSIFT_MAX_DEPTH",
  maxResults: "DRIFTSIFT_MAX_RESULTS",
};

/** The files of a form share the limits of one upload. */
export function readAll(files: readonly Uint8Array[], limits: ReadLimits) {
  const share = (limit: number) => Math.floor(limit / files.length);
  const each = { ...limits, maxBytes: share(limits.maxBytes), maxResults: share(limits.maxResults) };
  try {
    return files.map((bytes) => readRuns(bytes, each));
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    if (!error.limit) throw new Problem(422, error.message);
    throw new Problem(413, `${error.message} The server's operator can raise ${limitSettings[error.limit]}.`);
  }
}

function onHost(run: Run, host: string | undefined, warnings: string[]): Run {
  const named = host ? withHostNamed(run, host) : run;
  if (!named) warnings.push("`host` was ignored, since no host of the run is called localhost.");
  return named ?? run;
}

/** With what its uploader knows and its output does not say. */
export function asDeclared(run: Run, declared: UploadQuery, project: ProjectRow | undefined, warnings: string[]): Run {
  const urls = [settingsOf(project).repositoryUrl, declared.ci_url];
  return withRepositoryRoot(onHost(run, declared.host, warnings), declared.checkout, urls);
}

export function ciUrlOf({ ci_url }: UploadQuery, redactor: Redactor): string | null {
  return ci_url ? redactor.text(Object.assign(new URL(ci_url), { username: "", password: "" }).href) : null;
}
