import { fromRoot, Workspace } from "./workspace.ts";

/** A workspace in which Ansible loads the plugin from its source, and records to run.jsonl. */
export function recordingWorkspace(hosts: string[]) {
  const workspace = new Workspace(hosts);
  const environment = { ANSIBLE_CALLBACK_PLUGINS: fromRoot("packages/callback"), PYTHONDONTWRITEBYTECODE: "1" };
  Object.assign(workspace.env, environment, { DRIFTSIFT_OUTPUT: "run.jsonl" });
  return workspace;
}
