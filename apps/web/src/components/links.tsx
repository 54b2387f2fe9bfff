import { Link } from "@tanstack/react-router";
import { GitCommitHorizontal } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useProject } from "../shell/project.ts";
import { shortCommit } from "../text/format.ts";
import { commitUrl, sourceUrl } from "../text/repository.ts";
import { type UrlState, usePathPart } from "../url/url-state.ts";

export const pagePath = (project: string, page = "") => `/projects/${project}${page && `/${page}`}`;

type AnchorProps = Omit<ComponentProps<"a">, "href">;

/** A link to a page of the current project. */
export function PageLink({ page, search = {}, ...rest }: AnchorProps & { page: string; search?: UrlState }) {
  return <Link to={pagePath(usePathPart("project"), page)} search={search} activeOptions={{ exact: true }} {...rest} />;
}

/** A link to this page with part of its state changed. */
export function StateLink({ set, ...rest }: AnchorProps & { set: UrlState }) {
  const search = (current: UrlState) => ({ ...current, ...set });
  const activeOptions = { exact: true, explicitUndefined: true };
  return <Link to="." search={search} resetScroll={false} activeOptions={activeOptions} {...rest} />;
}

export function TaskLink({ id, name }: { id: string; name: string }) {
  return (
    <PageLink page={`tasks/${id}`} className="title">
      {name || "(unnamed task)"}
    </PageLink>
  );
}

export function OutsideLink({ href, children }: { href: string | null; children: ReactNode }) {
  if (!href) return children;
  return (
    <a href={href} target="_blank" rel="noreferrer" className="link">
      {children}
    </a>
  );
}

export function Source({ source, commit }: { source: string | null; commit: string | null }) {
  const { repositoryUrl } = useProject().settings;
  if (!source) return null;
  return (
    <span className="mono">
      <OutsideLink href={repositoryUrl && sourceUrl(repositoryUrl, source, commit)}>{source}</OutsideLink>
    </span>
  );
}

export function Commit({ commit }: { commit: string | null }) {
  const { repositoryUrl } = useProject().settings;
  if (!commit) return null;
  return (
    <span className="inline mono dim" style={{ flex: "none" }} title={commit}>
      <GitCommitHorizontal />
      <OutsideLink href={repositoryUrl && commitUrl(repositoryUrl, commit)}>{shortCommit(commit)}</OutsideLink>
    </span>
  );
}
