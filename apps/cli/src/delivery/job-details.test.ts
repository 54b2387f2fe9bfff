import { expect, test } from "vitest";
import { Workspace } from "../testing/workspace.ts";
import { hasUncommittedEdits, jobDetails } from "./job-details.ts";

const url = "https://ci.example.org/team/infra/actions/runs/7";

test.each([
  {
    ...{ GITHUB_ACTIONS: "true", GITHUB_SHA: "abc", GITHUB_HEAD_REF: "fix/tls", GITHUB_REF_NAME: "3/merge" },
    ...{ GITHUB_SERVER_URL: "https://ci.example.org", GITHUB_REPOSITORY: "team/infra", GITHUB_RUN_ID: "7" },
  },
  { GITLAB_CI: "true", CI_COMMIT_SHA: "abc", CI_COMMIT_REF_NAME: "fix/tls", CI_JOB_URL: url },
  { JENKINS_URL: "https://ci.example.org", GIT_COMMIT: "abc", GIT_BRANCH: "origin/fix/tls", BUILD_URL: url },
])("reads CI system %#", (environment) => {
  expect(jobDetails(environment, new Workspace().folder)).toEqual({ commit: "abc", branch: "fix/tls", ci_url: url });
});

test.each([
  { GITHUB_ACTIONS: "true", GITHUB_REF: "refs/tags/spring", GITHUB_REF_NAME: "spring" },
  { GITLAB_CI: "true", CI_COMMIT_TAG: "spring", CI_COMMIT_REF_NAME: "spring" },
  { JENKINS_URL: "https://ci.example.org", TAG_NAME: "spring", BRANCH_NAME: "spring" },
])("says that a tag is one in CI system %#", (environment) => {
  expect(jobDetails(environment, new Workspace().folder).branch).toBe("refs/tags/spring");
});

test("asks git elsewhere", async () => {
  const workspace = new Workspace();
  const { stdout } = await workspace.shell(
    "git init -qb trunk && git -c user.name=Author -c user.email=author@example.org commit -qm Start --allow-empty && git rev-parse HEAD",
  );
  expect(jobDetails({}, workspace.folder)).toEqual({ commit: stdout.trim(), branch: "trunk" });
});

test("takes an edit to a tracked file or a new file of variables for uncommitted, and not a download or a mode", async () => {
  const workspace = new Workspace();
  const after = async (commands) => {
    await workspace.shell(commands);
    return hasUncommittedEdits(workspace.folder);
  };
  expect(await after("echo 1 > site.yml")).toBe(false);
  await workspace.shell("git init -q && git add . && git -c user.name=A -c user.email=a@example.org commit -qm Start");
  expect(await after("touch driftsift.mjs && chmod +x site.yml")).toBe(false);
  expect(await after("mkdir -p inventory/host_vars && touch inventory/host_vars/web1.yml")).toBe(true);
  expect(await after("echo web1.yml > .gitignore")).toBe(false);
  expect(await after("echo 2 > site.yml")).toBe(true);
  expect(await after("git add site.yml")).toBe(true);
});
