import type { ProjectSettings } from "@driftsift/contract";
import { TextInput, type TextInputProps } from "@mantine/core";
import type { ReactNode } from "react";
import { request } from "../../api/client.ts";
import { type Fields, Form } from "../../components/form.tsx";
import { toast } from "../../components/toasts.tsx";
import { useProject } from "../../shell/project.ts";

export function SettingsForm({
  read,
  children,
}: {
  read: (fields: Fields) => Partial<ProjectSettings>;
  children: ReactNode;
}) {
  const params = { project: useProject().name };
  const save = async (fields: Fields) => {
    await request("PATCH /projects/:project", { params, body: read(fields) });
    toast({ text: "Saved." });
  };
  return (
    <div className="padded" style={{ maxWidth: 640 }}>
      <Form submit="Save" onSubmit={save}>
        {children}
      </Form>
    </div>
  );
}

export function PeriodInput(props: TextInputProps) {
  return <TextInput type="number" min={1} step={1} styles={{ wrapper: { width: 140 } }} {...props} />;
}
