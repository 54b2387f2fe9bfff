import "./shell.css";
import type { Project } from "@driftsift/contract";
import { Outlet } from "@tanstack/react-router";
import { useEffect, useRef } from "react";
import { refresh, useApi } from "../api/hooks.ts";
import { Loaded, Note } from "../components/states.tsx";
import { Uploads } from "../upload/uploads.tsx";
import { usePathPart } from "../url/url-state.ts";
import { lastProjectKey, ProjectContext } from "./project.ts";
import { Sidebar } from "./sidebar.tsx";

/** Reads the page again whenever a run or a decision has changed the project. */
function LiveUpdates({ project }: { project: string }) {
  const { data, error } = useApi("GET /projects/:project/revision", { params: { project } }, { refetchInterval: 3000 });
  const revision = data?.revision;
  const seen = useRef(revision);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== revision) void refresh();
    seen.current = revision;
  }, [revision]);
  return error && <Note tone="warn">This page may be out of date. {error.message}</Note>;
}

function Shell({ project }: { project: Project }) {
  useEffect(() => {
    localStorage.setItem(lastProjectKey, project.name);
  }, [project.name]);
  return (
    <ProjectContext value={project}>
      <Uploads>
        <div className="shell">
          <a href="#content" className="skip-link">
            Skip to the content
          </a>
          <Sidebar />
          <main id="content" tabIndex={-1}>
            <LiveUpdates project={project.name} />
            <Outlet />
          </main>
        </div>
      </Uploads>
    </ProjectContext>
  );
}

export function ProjectShell() {
  const query = useApi("GET /projects/:project", { params: { project: usePathPart("project") } });
  return <Loaded query={query}>{(project) => <Shell key={project.name} project={project} />}</Loaded>;
}
