import { Link, useLocation } from "@tanstack/react-router";
import {
  Activity,
  CalendarRange,
  GitCompare,
  GitPullRequest,
  History,
  Inbox,
  LayoutDashboard,
  Server,
  Settings,
  Upload,
} from "lucide-react";
import { Brand } from "../components/doorway.tsx";
import { pagePath } from "../components/links.tsx";
import { number } from "../text/format.ts";
import { useUploadDialog } from "../upload/uploads.tsx";
import { AccountMenu } from "./account-menu.tsx";
import { useProject } from "./project.ts";
import { ProjectMenu } from "./project-menu.tsx";
import { SearchButton } from "./search.tsx";

const pages = [
  { page: "", label: "Overview", Icon: LayoutDashboard },
  { page: "review", label: "Review", Icon: Inbox },
  { page: "runs", label: "Runs", Icon: History },
  { page: "plans", label: "Plans", Icon: GitPullRequest },
  { page: "git-status", label: "Differs from git", Icon: GitCompare },
  { page: "noise", label: "Flaky changed", Icon: Activity },
  { page: "hosts", label: "Hosts", Icon: Server },
  { page: "summary", label: "Summary", Icon: CalendarRange },
  { page: "settings", label: "Settings", Icon: Settings },
];

export function Sidebar() {
  const { name, openDrift, canReview } = useProject();
  const openUploads = useUploadDialog();
  const section = useLocation().pathname.split("/")[3] ?? "";
  return (
    <header className="sidebar">
      <Link to={pagePath(name)} activeOptions={{ exact: true }} className="sidebar-brand">
        <Brand />
      </Link>
      <ProjectMenu />
      <SearchButton />
      <nav aria-label="Pages" className="sidebar-pages">
        {pages.map(({ page, label, Icon }) => (
          <Link
            key={page}
            to={pagePath(name, page)}
            activeOptions={{ exact: page === "", includeSearch: false }}
            className="sidebar-item"
            data-current={page === section}
          >
            <Icon />
            {label}
            {page === "review" && openDrift > 0 && (
              <span className="sidebar-count" title="Open drift">
                {number(openDrift)}
              </span>
            )}
          </Link>
        ))}
      </nav>
      {canReview && (
        <button type="button" className="plain sidebar-item" onClick={openUploads}>
          <Upload />
          <span className="sidebar-label">Upload runs</span>
        </button>
      )}
      <AccountMenu />
    </header>
  );
}
