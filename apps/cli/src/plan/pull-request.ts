// The pull request that a CI job is for, and how its host takes comments.
import { readFileSync } from "node:fs";

export interface Author {
  readonly id?: number;
  readonly type?: string;
}

export interface Comment {
  readonly id: number;
  readonly body?: string;
  /** GitHub's name for it, and GitLab's. */
  readonly user?: Author;
  readonly author?: Author;
}

export interface PullRequest {
  readonly service: string;
  readonly api: string;
  readonly headers: Record<string, string>;
  /** Lists and takes comments. */
  readonly comments: string;
  readonly update: (id: number) => { readonly method: string; readonly path: string };
  readonly mostBytes: number;
  /** What a token needs to comment. */
  readonly remedy: string;
}

/** Its message says why there is nowhere to comment. */
export class NoComment extends Error {}

function numberOnGitHub({ GITHUB_REF, GITHUB_EVENT_PATH }: NodeJS.ProcessEnv): number | undefined {
  const inRef = /^refs\/pull\/(\d+)\//.exec(GITHUB_REF ?? "")?.[1];
  if (inRef || !GITHUB_EVENT_PATH) return Number(inRef) || undefined;
  const { pull_request, issue } = JSON.parse(readFileSync(GITHUB_EVENT_PATH, "utf8"));
  return Number(pull_request?.number ?? (issue?.pull_request && issue.number)) || undefined;
}

function onGitHub(env: NodeJS.ProcessEnv): PullRequest {
  const [number, token] = [numberOnGitHub(env), (env.GITHUB_TOKEN || env.GH_TOKEN)?.trim()];
  if (!number) throw new NoComment("this job is not for a pull request.");
  const remedy =
    "Give the job `permissions: pull-requests: write`. A pull request from a fork gets a token that only reads.";
  if (!token) throw new NoComment("GITHUB_TOKEN is not set. Pass `secrets.GITHUB_TOKEN` in the step's `env`.");
  const issues = `/repos/${env.GITHUB_REPOSITORY}/issues`;
  return {
    service: "GitHub",
    api: env.GITHUB_API_URL || "https://api.github.com",
    headers: {
      authorization: `Bearer ${token}`,
      accept: "application/vnd.github+json",
      "x-github-api-version": "2022-11-28",
    },
    comments: `${issues}/${number}/comments`,
    update: (id) => ({ method: "PATCH", path: `${issues}/comments/${id}` }),
    mostBytes: 65_536,
    remedy,
  };
}

function onGitLab(env: NodeJS.ProcessEnv): PullRequest {
  const [number, token] = [Number(env.CI_MERGE_REQUEST_IID), env.GITLAB_TOKEN?.trim()];
  if (!number) throw new NoComment("this job is not in a merge request's pipeline.");
  const remedy = "Set GITLAB_TOKEN to an access token with the scope `api`. The job's own token cannot comment.";
  if (!token) throw new NoComment(`there is no token. ${remedy}`);
  // A fork's pipeline runs in another project than the merge request is in.
  const project = encodeURIComponent(env.CI_MERGE_REQUEST_PROJECT_ID || env.CI_PROJECT_ID || "");
  const comments = `/projects/${project}/merge_requests/${number}/notes`;
  return {
    service: "GitLab",
    api: env.CI_API_V4_URL || `${env.CI_SERVER_URL}/api/v4`,
    headers: { "private-token": token },
    comments,
    update: (id) => ({ method: "PUT", path: `${comments}/${id}` }),
    mostBytes: 1_000_000,
    remedy,
  };
}

export function pullRequestOf(env: NodeJS.ProcessEnv): PullRequest {
  if (env.GITHUB_ACTIONS) return onGitHub(env);
  if (env.GITLAB_CI) return onGitLab(env);
  throw new NoComment(
    "--comment works in GitHub Actions and GitLab CI. Elsewhere, post --report markdown=FILE yourself.",
  );
}
