/** Each forge spells its addresses its own way. The host's name is all there is to go by, and GitHub's is the default. */
function forgeOf(repositoryUrl: string) {
  const { origin, hostname, pathname } = new URL(repositoryUrl);
  const base = origin + pathname.replace(/\/+$/, "").replace(/\.git$/, "");
  if (hostname === "bitbucket.org") return { file: `${base}/src`, commit: `${base}/commits`, line: "#lines-" };
  if (hostname.includes("gitlab")) return { file: `${base}/-/blob`, commit: `${base}/-/commit`, line: "#L" };
  if (/gitea|forgejo|codeberg/.test(hostname))
    return { file: `${base}/src/commit`, commit: `${base}/commit`, line: "#L" };
  return { file: `${base}/blob`, commit: `${base}/commit`, line: "#L" };
}

export const commitUrl = (repositoryUrl: string, commit: string) =>
  `${forgeOf(repositoryUrl).commit}/${encodeURIComponent(commit)}`;

/** Null for a file outside the checkout, such as one in an installed collection. */
export function sourceUrl(repositoryUrl: string, source: string, commit: string | null): string | null {
  const [, file = source, line] = /^(.*):(\d+)$/.exec(source) ?? [];
  const folders = file.split("/");
  if (folders[0] === "" || folders.includes("..")) return null;
  const forge = forgeOf(repositoryUrl);
  const path = [commit ?? "HEAD", ...folders].map((part) => encodeURIComponent(part.toWellFormed())).join("/");
  return `${forge.file}/${path}${line ? forge.line + line : ""}`;
}
