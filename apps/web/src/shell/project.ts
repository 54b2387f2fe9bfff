import type { Project } from "@driftsift/contract";
import { createContext, use } from "react";

export const ProjectContext = createContext<Project | null>(null);

export const lastProjectKey = "driftsift-last-project";

export function useProject() {
  const project = use(ProjectContext);
  if (!project) throw new Error("useProject needs a project's page");
  return { ...project, canReview: project.role !== "viewer", canManage: project.role === "admin" };
}
