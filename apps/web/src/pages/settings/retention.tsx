import type { PruneReport } from "@driftsift/contract";
import { Button } from "@mantine/core";
import { useState } from "react";
import { request } from "../../api/client.ts";
import { useAction } from "../../api/hooks.ts";
import { FormDialog } from "../../components/form.tsx";
import { Panel } from "../../components/page.tsx";
import { toast, toastFailure } from "../../components/toasts.tsx";
import { useProject } from "../../shell/project.ts";
import { plural } from "../../text/format.ts";
import { PeriodInput } from "./settings-form.tsx";

const losses = ({ details, summaries, hosts }: PruneReport) =>
  `the details of ${plural(details.runs, "run")} (${plural(details.results, "result")}), and ${plural(summaries.runs, "run")} altogether${hosts ? `, with ${plural(hosts, "retired host")}` : ""}`;

const daysIn = (text: string) => (text === "" ? null : Number(text));

/** Saving a period is what starts the deleting, so it always goes through a preview. */
export function Retention() {
  const { name: project, settings } = useProject();
  const params = { project };
  const [details, setDetails] = useState(String(settings.keepDetailsDays ?? ""));
  const [summaries, setSummaries] = useState(String(settings.keepSummariesDays ?? ""));
  const periods = { keepDetailsDays: daysIn(details), keepSummariesDays: daysIn(summaries) };
  const preview = useAction(() => request("POST /projects/:project/prune", { params, body: periods }));
  const saveAndPrune = async () => {
    await request("PATCH /projects/:project", { params, body: periods });
    const report = await request("POST /projects/:project/prune", { params, body: { confirm: true } });
    toast({ text: `Saved. Deleted ${losses(report)}.` });
  };
  return (
    <Panel title="Retention" about="Off until you set a period">
      <form
        className="padded stack"
        onSubmit={(event) => {
          event.preventDefault();
          preview.mutate(undefined, { onError: toastFailure });
        }}
      >
        <PeriodInput
          label="Keep details, in days"
          placeholder="For ever"
          description="Results and evidence. What open findings rest on is always kept."
          value={details}
          onChange={(event) => setDetails(event.currentTarget.value)}
        />
        <PeriodInput
          label="Keep runs, in days"
          placeholder="For ever"
          description="A run's line in the history, with its counts."
          value={summaries}
          onChange={(event) => setSummaries(event.currentTarget.value)}
        />
        <div>
          <Button type="submit" size="sm" variant="filled" loading={preview.isPending}>
            Preview
          </Button>
        </div>
      </form>
      {preview.data && (
        <FormDialog
          title="Save these periods?"
          submit="Save and prune"
          danger
          onSubmit={saveAndPrune}
          onClose={preview.reset}
        >
          <p>This deletes {losses(preview.data)}. Nothing has been deleted yet.</p>
        </FormDialog>
      )}
    </Panel>
  );
}
