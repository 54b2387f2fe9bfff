import { Textarea, TextInput } from "@mantine/core";
import { useProject } from "../../shell/project.ts";
import { PeriodInput, SettingsForm } from "./settings-form.tsx";

const linesOf = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);
const listInput = { rows: 6, spellCheck: false, resize: "vertical", classNames: { input: "mono" } } as const;

export function General() {
  const { settings } = useProject();
  return (
    <div className="panel">
      <SettingsForm
        read={(fields) => ({
          repositoryUrl: fields.text("repositoryUrl").trim() || null,
          quietDays: Number(fields.text("quietDays")),
          silentAfterHours: Number(fields.text("silentAfterHours")),
          retireHostsAfterDays: Number(fields.text("retireHostsAfterDays")) || null,
          overdueAfterDays: Number(fields.text("overdueAfterDays")) || null,
          sensitivePaths: linesOf(fields.text("sensitivePaths")),
          sensitiveModules: linesOf(fields.text("sensitiveModules")),
        })}
      >
        <TextInput
          name="repositoryUrl"
          type="url"
          label="Repository URL"
          placeholder="https://git.example.org/ops/infra"
          description="The web address of the playbooks' repository. Tasks and commits then link to their source."
          defaultValue={settings.repositoryUrl ?? ""}
        />
        <PeriodInput
          name="quietDays"
          label="Quiet period, in days"
          description="A finding that no host has any more closes by itself after this long."
          defaultValue={settings.quietDays}
          required
        />
        <PeriodInput
          name="silentAfterHours"
          label="Silent after, in hours"
          description="A playbook or host with no run for this long is reported as silent."
          defaultValue={settings.silentAfterHours}
          required
        />
        <PeriodInput
          name="retireHostsAfterDays"
          label="Retire hosts after, in days"
          placeholder="Never"
          description="A host that no run has named for this long is retired, and retention may delete it. One that runs again is back."
          defaultValue={settings.retireHostsAfterDays ?? ""}
        />
        <PeriodInput
          name="overdueAfterDays"
          label="Overdue after, in days"
          placeholder="Never"
          description="The project is told when an intended change has waited this long for an apply."
          defaultValue={settings.overdueAfterDays ?? ""}
        />
        <Textarea
          {...listInput}
          name="sensitivePaths"
          label="Sensitive paths"
          description="Drift here comes first in the queue, and can have its own channel and gate. One path, service or package on each line; * stands for any text."
          defaultValue={settings.sensitivePaths.join("\n")}
        />
        <Textarea
          {...listInput}
          name="sensitiveModules"
          label="Sensitive modules"
          description="So does any drift that these find. One on each line."
          defaultValue={settings.sensitiveModules.join("\n")}
        />
      </SettingsForm>
    </div>
  );
}
