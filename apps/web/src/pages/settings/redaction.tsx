import { Checkbox, Textarea } from "@mantine/core";
import { request } from "../../api/client.ts";
import { DialogButton } from "../../components/form.tsx";
import { Panel } from "../../components/page.tsx";
import { toast } from "../../components/toasts.tsx";
import { useProject } from "../../shell/project.ts";
import { plural } from "../../text/format.ts";
import { SettingsForm } from "./settings-form.tsx";

export function Redaction() {
  const { name: project, settings } = useProject();
  const applyToStored = async () => {
    const { runs } = await request("POST /projects/:project/redact", { params: { project } });
    toast({ text: `Applied to ${plural(runs, "stored run")}.` });
  };
  const apply = (
    <DialogButton
      label="Apply to stored runs"
      title="Redact the stored runs?"
      submit="Redact for good"
      danger
      onSubmit={applyToStored}
    >
      <p>
        The saved settings ({plural(settings.redactionPatterns.length, "pattern")},{" "}
        {settings.storeFileContents ? "file contents kept" : "no file contents"}) are applied to every stored run. What
        they remove cannot be brought back.
      </p>
    </DialogButton>
  );
  return (
    <Panel title="Redaction" actions={apply}>
      <SettingsForm
        read={(fields) => ({
          redactionPatterns: fields
            .text("patterns")
            .split(/\r?\n/)
            .filter((line) => line.trim() !== ""),
          storeFileContents: fields.text("withoutContents") === "",
        })}
      >
        <Textarea
          name="patterns"
          label="Your own patterns"
          rows={5}
          spellCheck={false}
          resize="vertical"
          classNames={{ input: "mono" }}
          placeholder="licence_code=(\w+)"
          description="One on each line, in RE2 syntax, on top of the built-in rules. The first group, or else the whole match, is removed before a run is stored."
          defaultValue={settings.redactionPatterns.join("\n")}
        />
        <Checkbox
          name="withoutContents"
          label="Store no file contents"
          description="A run then shows that a file changed, but not its lines."
          defaultChecked={!settings.storeFileContents}
        />
      </SettingsForm>
    </Panel>
  );
}
