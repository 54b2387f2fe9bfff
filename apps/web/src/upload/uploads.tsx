import "./uploads.css";
import { Button, FileButton, Modal, NativeSelect, Progress, TextInput } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { createContext, type ReactNode, use, useState } from "react";
import { PageLink } from "../components/links.tsx";
import { Note } from "../components/states.tsx";
import { toast } from "../components/toasts.tsx";
import { useProject } from "../shell/project.ts";
import { number, plural } from "../text/format.ts";
import { modeLabels, optionsOf } from "../text/labels.ts";
import { keyIn } from "../url/url-state.ts";
import { type Declared, type Upload, useUploadQueue } from "./upload-queue.ts";

const OpenDialog = createContext(() => {});
export const useUploadDialog = () => use(OpenDialog);

function UploadRow({ upload, onLeave }: { upload: Upload; onLeave: () => void }) {
  const { name, sent, answer, error } = upload;
  return (
    <li className="stack tight">
      <div className="row apart">
        <span className="mono">{name}</span>
        {!answer && !error && (
          <span className="dim small">{sent === 0 ? "Waiting" : sent < 1 ? "Sending" : "Judging"}</span>
        )}
        {answer?.runs.map((run) => (
          <PageLink key={run.id} page={`runs/${run.id}`} className="link small" onClick={onLeave}>
            {run.duplicate ? "Already stored" : `${plural(run.changed, "change")}, ${number(run.verdicts.drift)} drift`}
          </PageLink>
        ))}
      </div>
      {!answer && !error && (
        <Progress value={sent * 100} animated={sent === 1} size="sm" aria-label={`Upload of ${name}`} />
      )}
      {[...new Set(answer?.warnings)].map((warning) => (
        <Note key={warning} tone="warn">
          {warning}
        </Note>
      ))}
      {error && <Note tone="bad">{error}</Note>}
    </li>
  );
}

function DeclaredFields({ declared, onChange }: { declared: Declared; onChange: (next: Declared) => void }) {
  const text = (name: "playbook" | "environment", label: string, placeholder: string) => (
    <TextInput
      size="xs"
      className="grow"
      label={label}
      placeholder={placeholder}
      value={declared[name] ?? ""}
      onChange={(event) => onChange({ ...declared, [name]: event.currentTarget.value })}
    />
  );
  return (
    <div className="row">
      {text("playbook", "Playbook", "From the file")}
      {text("environment", "Environment", "default")}
      <NativeSelect
        size="xs"
        className="grow"
        label="Mode"
        data={[{ value: "", label: "From the file" }, ...optionsOf(modeLabels)]}
        value={declared.mode ?? ""}
        onChange={(event) => onChange({ ...declared, mode: keyIn(modeLabels, event.currentTarget.value) })}
      />
    </div>
  );
}

/** Takes files that are dropped anywhere on a project's pages. */
export function Uploads({ children }: { children: ReactNode }) {
  const project = useProject();
  const { uploads, add, forgetFinished } = useUploadQueue(project.name);
  const [opened, setOpened] = useState(false);
  const [dragging, setDragging] = useState(false);
  const [declared, setDeclared] = useState<Declared>({});
  const finished = uploads.filter(({ answer, error }) => answer || error).length;
  const refused = uploads.filter(({ error }) => error).length;
  const close = () => {
    setOpened(false);
    setDeclared({});
    forgetFinished();
  };

  useWindowEvent("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(project.canReview);
  });
  useWindowEvent("dragleave", (event) => {
    if (!event.relatedTarget) setDragging(false);
  });
  useWindowEvent("drop", (event) => {
    setDragging(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    if (!project.canReview) return toast({ text: "Only reviewers and admins can upload runs.", failure: true });
    setOpened(true);
    add([...event.dataTransfer.files], declared);
  });

  return (
    <OpenDialog value={() => setOpened(true)}>
      {children}
      {dragging && <div className="drop-veil">Drop to upload to {project.name}</div>}
      <Modal
        opened={opened}
        onClose={close}
        title="Upload runs"
        size="lg"
        closeOnClickOutside={finished === uploads.length}
      >
        <div className="stack">
          <DeclaredFields declared={declared} onChange={setDeclared} />
          <div className="drop-zone state">
            <p className="dim">
              Drop Ansible's JSON output here as it was saved. A whole CI log or a .gz file will do.
            </p>
            <FileButton
              multiple
              onChange={(files) => add(files, declared)}
              inputProps={{
                onClick: (event) => {
                  event.currentTarget.value = "";
                },
              }}
            >
              {(props) => <Button {...props}>Choose files</Button>}
            </FileButton>
          </div>
          {uploads.length > 0 && (
            <>
              <p role="status" className="title">
                {number(finished - refused)} of {plural(uploads.length, "file")} uploaded
                {refused > 0 && `, ${number(refused)} refused`}
              </p>
              <ul className="panel rows">
                {uploads.map((upload) => (
                  <UploadRow key={upload.id} upload={upload} onLeave={close} />
                ))}
              </ul>
            </>
          )}
        </div>
      </Modal>
    </OpenDialog>
  );
}
