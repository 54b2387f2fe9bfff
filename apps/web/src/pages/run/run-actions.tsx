import type { RunDetail } from "@driftsift/contract";
import { Button } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { ChevronLeft, ChevronRight, Download, GitCompareArrows, Trash2 } from "lucide-react";
import { request, urlOf } from "../../api/client.ts";
import { DialogButton } from "../../components/form.tsx";
import { PageLink, pagePath } from "../../components/links.tsx";
import { toast } from "../../components/toasts.tsx";
import { useProject } from "../../shell/project.ts";

export function RunActions({ run }: { run: RunDetail }) {
  const project = useProject();
  const navigate = useNavigate();
  const params = { id: run.id };
  const erase = async () => {
    await request("DELETE /runs/:id", { params });
    await navigate({ to: pagePath(project.name, "runs"), replace: true });
    toast({ text: "The run is deleted." });
  };
  return (
    <>
      {run.previous && (
        <Button component={PageLink} page={`runs/${run.previous}`} leftSection={<ChevronLeft />}>
          Older
        </Button>
      )}
      {run.next && (
        <Button component={PageLink} page={`runs/${run.next}`} rightSection={<ChevronRight />}>
          Newer
        </Button>
      )}
      {run.previous && !run.pruned && (
        <Button component={PageLink} page={`runs/${run.id}/compare`} leftSection={<GitCompareArrows />}>
          Compare
        </Button>
      )}
      {!run.pruned && (
        <Button
          component="a"
          href={urlOf("GET /runs/:id/raw", { params })}
          download={`run-${run.id}.json`}
          leftSection={<Download />}
        >
          JSON
        </Button>
      )}
      {project.canManage && (
        <DialogButton
          label="Delete"
          icon={<Trash2 />}
          title="Delete this run?"
          submit="Delete the run"
          danger
          onSubmit={erase}
        >
          <p>Its results and evidence are erased for good, and the runs after it are judged again without it.</p>
        </DialogButton>
      )}
    </>
  );
}
