// Output names files by absolute path, and a playbook need not lie at the top of its repository. Only what people see
// depends on this: tasks are known by their place among the plays, which does not change with the way a run was sent.
import type { Run } from "@driftsift/ansible";

const ciFolders = [
  // GitHub Actions, which names the repository twice.
  /^.*?\/(?:_?work|__w)\/([^/]+)\/\1\//,
  /^\/github\/workspace\//,
  /^\/opt\/atlassian\/pipelines\/agent\/build\//,
  // AWX
  /^\/runner\/project\//,
];
/** Under a folder with the repository's name may also lie one for each branch or release. These are not such. */
const playbookFolder = /^(?:[^/]*ansible[^/]*|deploy(?:ment)?|provision(?:ing)?)\//;

const firstPlay = (run: Run) => run.plays.find(({ path }) => path)?.path ?? "";

export function repositoryRootOf(run: Run): string | undefined {
  return run.hints.checkout ?? ciFolders.map((folder) => folder.exec(firstPlay(run))?.[0]).find(Boolean);
}

/** GitLab clones into `GROUP/NAME`, and most people into `NAME`. The URL is the repository's, or that of a GitLab job. */
function rootNamedBy(url: string, path: string): string | undefined {
  const [, project = ""] = /^https?:\/\/[^/]+(\/.+?)(?:\.git)?(?:\/-\/.*|\/*)$/.exec(url) ?? [];
  const through = (folder: string) =>
    path.includes(`${folder}/`) ? path.slice(0, path.indexOf(`${folder}/`) + folder.length + 1) : undefined;
  const name = project.slice(project.lastIndexOf("/"));
  const [whole, named] = [project !== name && through(project), name && through(name)];
  return whole || (named && playbookFolder.test(path.slice(named.length)) ? named : undefined);
}

/** `declared` counts only if the run happened there: a later job may upload it from another folder. */
export function withRepositoryRoot(
  run: Run,
  declared: string | undefined,
  urls: readonly (string | null | undefined)[],
): Run {
  const path = firstPlay(run);
  const given = declared && (declared.endsWith("/") ? declared : `${declared}/`);
  const checkout =
    given && path.startsWith(given)
      ? given
      : (repositoryRootOf(run) ?? urls.map((url) => rootNamedBy(url ?? "", path)).find(Boolean));
  return checkout ? { ...run, hints: { ...run.hints, checkout } } : run;
}
