import type { RedactionPreview, RedactionReport } from "@driftsift/contract";
import { Button, Checkbox, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { request } from "../../api/client.ts";
import { FormDialog } from "../../components/form.tsx";
import { Panel } from "../../components/page.tsx";
import { Note } from "../../components/states.tsx";
import { toast } from "../../components/toasts.tsx";
import { useProject } from "../../shell/project.ts";
import { plural } from "../../text/format.ts";
import { RedactionMatches } from "./redaction-matches.tsx";
import { SettingsForm } from "./settings-form.tsx";

const outcomeOf = ({ runs, changedRuns, values }: RedactionReport) =>
  values
    ? `Applied to ${plural(runs, "stored run")}: ${plural(values, "value")} removed from ${plural(changedRuns, "run")}.`
    : `Nothing matched in ${plural(runs, "stored run")}, so nothing was removed.`;

/** Both the preview and the applying take what is in the form, saved or not. */
export function Redaction() {
  const { name: project, settings } = useProject();
  const params = { project };
  const [patterns, setPatterns] = useState(settings.redactionPatterns.join("\n"));
  const [storeFileContents, setStoreFileContents] = useState(settings.storeFileContents);
  const typed = {
    redactionPatterns: [...new Set(patterns.split(/\r?\n/).filter((line) => line.trim() !== ""))],
    storeFileContents,
  };
  const isSaved =
    storeFileContents === settings.storeFileContents &&
    typed.redactionPatterns.join("\n") === settings.redactionPatterns.join("\n");

  const preview = useMutation<RedactionPreview, Error, "to look" | "to apply">({
    mutationFn: () => request("POST /projects/:project/redact/preview", { params, body: typed }),
  });
  const isLoading = (purpose: typeof preview.variables) => preview.isPending && preview.variables === purpose;
  const apply = async () => {
    if (!isSaved) await request("PATCH /projects/:project", { params, body: typed });
    toast({ text: outcomeOf(await request("POST /projects/:project/redact", { params })) });
  };

  return (
    <Panel
      title="Redaction"
      actions={
        <Button loading={isLoading("to apply")} onClick={() => preview.mutate("to apply")}>
          Apply to stored runs
        </Button>
      }
    >
      <SettingsForm read={() => typed}>
        <Textarea
          name="redactionPatterns"
          label="Your own patterns"
          rows={5}
          spellCheck={false}
          resize="vertical"
          classNames={{ input: "mono" }}
          placeholder="licence_code=(\w+)"
          description="One on each line, in RE2 syntax, on top of the built-in rules. The first group, or else the whole match, is removed before a run is stored."
          value={patterns}
          onChange={(event) => {
            setPatterns(event.currentTarget.value);
            preview.reset();
          }}
        />
        <Checkbox
          label="Store no file contents"
          description="A run then shows that a file changed, but not its lines."
          checked={!storeFileContents}
          onChange={(event) => {
            setStoreFileContents(!event.currentTarget.checked);
            preview.reset();
          }}
        />
        <div className="row">
          <Button loading={isLoading("to look")} onClick={() => preview.mutate("to look")}>
            Show matches
          </Button>
        </div>
        {preview.error && <Note tone="bad">{preview.error.message}</Note>}
        {preview.data && preview.variables === "to look" && <RedactionMatches preview={preview.data} />}
      </SettingsForm>
      {preview.data && preview.variables === "to apply" && (
        <FormDialog
          title="Redact the stored runs?"
          submit={isSaved ? "Redact for good" : "Save and redact for good"}
          danger
          onSubmit={apply}
          onClose={preview.reset}
        >
          <RedactionMatches preview={preview.data} />
          <p>{!isSaved && "Your changes to the form are saved first. "}What is removed cannot be brought back.</p>
        </FormDialog>
      )}
    </Panel>
  );
}
