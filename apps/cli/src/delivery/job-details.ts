import { execFileSync } from "node:child_process";

interface JobDetails {
  readonly commit?: string;
  /** For a tag, its full name: `refs/tags/v1.2`. */
  readonly branch?: string;
  readonly ci_url?: string;
}

/** CI checks out a detached head, so its variables come before git. */
export function jobDetails(environment: NodeJS.ProcessEnv, cwd: string): JobDetails {
  const { commit, branch, ci_url } = fromCi(environment);
  return {
    commit: commit || git(cwd, "rev-parse", "--verify", "--quiet", "HEAD"),
    branch: branch || git(cwd, "symbolic-ref", "--short", "--quiet", "HEAD"),
    ci_url: /^https?:\/\/\S+$/.test(ci_url ?? "") ? ci_url : undefined,
  };
}

/** In a container, git is often missing, or distrusts a folder of another owner. */
export const repositoryRoot = (environment: NodeJS.ProcessEnv, cwd: string): string | undefined =>
  git(cwd, "rev-parse", "--show-toplevel") || environment.GITHUB_WORKSPACE || environment.CI_PROJECT_DIR || undefined;

/**
 * Most jobs leave a download or a `chmod +x` in their checkout, so modes do not count, and new files only where Ansible
 * loads them unasked.
 */
export function hasUncommittedEdits(root: string): boolean {
  const variables = [":(glob)**/host_vars/**", ":(glob)**/group_vars/**"];
  return Boolean(
    git(root, "--no-optional-locks", "-c", "core.fileMode=false", "status", "--porcelain", "--untracked-files=no") ??
      git(root, "ls-files", "--others", "--exclude-standard", "--", ...variables),
  );
}

const tag = (name: string | undefined) => name && `refs/tags/${name}`;

function fromCi(env: NodeJS.ProcessEnv): JobDetails {
  if (env.GITHUB_ACTIONS) {
    const server = env.GITHUB_SERVER_URL || "https://github.com";
    const name = env.GITHUB_REF_NAME || env.GITHUB_REF?.replace(/^refs\/(?:heads|tags)\//, "");
    const isTag = env.GITHUB_REF_TYPE === "tag" || env.GITHUB_REF?.startsWith("refs/tags/");
    return {
      commit: env.GITHUB_SHA,
      branch: env.GITHUB_HEAD_REF || (isTag ? tag(name) : name),
      ci_url: env.GITHUB_RUN_ID && `${server}/${env.GITHUB_REPOSITORY}/actions/runs/${env.GITHUB_RUN_ID}`,
    };
  }
  if (env.GITLAB_CI) {
    return {
      commit: env.CI_COMMIT_SHA,
      branch:
        tag(env.CI_COMMIT_TAG) ||
        env.CI_MERGE_REQUEST_SOURCE_BRANCH_NAME ||
        env.CI_COMMIT_BRANCH ||
        env.CI_COMMIT_REF_NAME,
      ci_url: env.CI_JOB_URL || env.CI_PIPELINE_URL,
    };
  }
  if (env.JENKINS_URL || env.JENKINS_HOME || env.BUILD_URL) {
    const branch = env.CHANGE_BRANCH || env.BRANCH_NAME || env.GIT_BRANCH?.replace(/^(?:refs\/remotes\/)?origin\//, "");
    return { commit: env.GIT_COMMIT, branch: tag(env.TAG_NAME) || branch, ci_url: env.BUILD_URL };
  }
  return {};
}

/** Undefined outside a checkout, and where git is not installed. */
export function git(cwd: string, ...args: string[]): string | undefined {
  try {
    return (
      execFileSync("git", args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] }).trim() || undefined
    );
  } catch {
    return undefined;
  }
}
