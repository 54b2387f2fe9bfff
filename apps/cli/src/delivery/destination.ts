import { UsageError } from "../exit.ts";
import type { ServerOptions } from "../options.ts";
import { hasUncommittedEdits, jobDetails, repositoryRoot } from "./job-details.ts";

/** Where a run is meant to go, and what its uploader says about it. */
export interface Destination {
  readonly url: string;
  readonly project: string;
  readonly query: Record<string, string>;
}

/** Refuses wrong settings now, before Ansible has touched a host. */
export function destinationOf(options: ServerOptions, checkout?: string): Destination {
  const { playbook, environment, mode } = options;
  const project = projectOf(options);
  const url = serverOf(options);
  if (options.ciUrl && !/^https?:\/\//.test(options.ciUrl))
    throw new UsageError("--ci-url must be an http or https URL.");
  const detected = options.detect ? jobDetails(process.env, process.cwd()) : {};
  const root = options.detect ? repositoryRoot(process.env, process.cwd()) : checkout;
  const query = {
    playbook,
    environment,
    mode,
    host: options.host,
    commit: options.commit || detected.commit,
    branch: options.branch || detected.branch,
    ci_url: options.ciUrl || detected.ci_url,
    checkout: root,
    uncommitted: root && hasUncommittedEdits(root) ? "true" : undefined,
    fresh: options.fresh ? "true" : undefined,
  };
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return { url, project, query: Object.fromEntries(given) };
}

export function projectOf({ project }: Pick<ServerOptions, "project">): string {
  if (!project) throw new UsageError("Name the project with --project or DRIFTSIFT_PROJECT.");
  if (!/^[A-Za-z0-9][\w.-]{0,99}$/.test(project)) {
    throw new UsageError("A project's name is up to 100 letters, digits, dots, dashes and underscores.");
  }
  return project;
}

/** The server's address, once it and the token are usable. */
export function serverOf(options: Pick<ServerOptions, "url" | "token">, scope = "an upload token"): string {
  const given = options.url?.trim();
  const url = given && URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new UsageError("Set DRIFTSIFT_URL to the server's address, such as https://driftsift.example.org.");
  }
  if (!/^[!-~]+$/.test(options.token?.trim() ?? "")) {
    throw new UsageError(`Set DRIFTSIFT_TOKEN to ${scope}. The project's settings page makes one.`);
  }
  return url.origin + url.pathname.replace(/(?:\/api\/v1)?\/*$/, "");
}
