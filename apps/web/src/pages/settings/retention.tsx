import type { ProjectSettings, PruneReport } from "@driftsift/contract";
import { useState } from "react";
import { request } from "../../api/client.ts";
import { type Fields, Form, FormDialog } from "../../components/form.tsx";
import { Panel } from "../../components/page.tsx";
import { toast } from "../../components/toasts.tsx";
import { useProject } from "../../shell/project.ts";
import { plural } from "../../text/format.ts";
import { PeriodInput } from "./settings-form.tsx";

type Periods = Pick<ProjectSettings, "keepDetailsDays" | "keepSummariesDays">;

const losses = ({ details, summaries, hosts }: PruneReport) =>
  `the details of ${plural(details.runs, "run")} (${plural(details.results, "result")}), and ${plural(summaries.runs, "run")} altogether${hosts ? `, with ${plural(hosts, "retired host")}` : ""}`;

const daysIn = (text: string) => (text === "" ? null : Number(text));

/** Saving a period is what starts the deleting, so it always goes through a preview. */
export function Retention() {
  const { name: project, settings } = useProject();
  const params = { project };
  const [preview, setPreview] = useState<{ periods: Periods; report: PruneReport } | null>(null);
  const showPreview = async (fields: Fields) => {
    const periods = {
      keepDetailsDays: daysIn(fields.text("keepDetailsDays")),
      keepSummariesDays: daysIn(fields.text("keepSummariesDays")),
    };
    setPreview({ periods, report: await request("POST /projects/:project/prune", { params, body: periods }) });
  };
  const saveAndPrune = async (periods: Periods) => {
    await request("PATCH /projects/:project", { params, body: periods });
    const report = await request("POST /projects/:project/prune", { params, body: { confirm: true } });
    toast({ text: `Saved. Deleted ${losses(report)}.` });
  };
  return (
    <Panel title="Retention" about="Off until you set a period">
      <div className="padded">
        <Form submit="Preview" onSubmit={showPreview}>
          <PeriodInput
            name="keepDetailsDays"
            label="Keep details, in days"
            placeholder="For ever"
            description="Results and evidence. What open findings rest on is always kept."
            defaultValue={settings.keepDetailsDays ?? ""}
          />
          <PeriodInput
            name="keepSummariesDays"
            label="Keep runs, in days"
            placeholder="For ever"
            description="A run's line in the history, with its counts."
            defaultValue={settings.keepSummariesDays ?? ""}
          />
        </Form>
      </div>
      {preview && (
        <FormDialog
          title="Save these periods?"
          submit="Save and prune"
          danger
          onSubmit={() => saveAndPrune(preview.periods)}
          onClose={() => setPreview(null)}
        >
          <p>This deletes {losses(preview.report)}. Nothing has been deleted yet.</p>
        </FormDialog>
      )}
    </Panel>
  );
}
