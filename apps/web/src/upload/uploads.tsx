import "./uploads.css";
import { Button, FileButton, Modal, NativeSelect, TextInput } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { createContext, type ReactNode, use, useState } from "react";
import { toast } from "../components/toasts.tsx";
import { useProject } from "../shell/project.ts";
import { modeLabels, optionsOf } from "../text/labels.ts";
import { keyIn } from "../url/url-state.ts";
import { chosen, dropped, type Picked, runsAmong } from "./picked-files.ts";
import { progressOf, UploadList } from "./upload-list.tsx";
import { addUploads, type Declared, forgetFinished, isFinished, type Upload, useUploads } from "./upload-queue.ts";

const OpenDialog = createContext(() => {});
export const useUploadDialog = () => use(OpenDialog);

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

function Chooser({ label, folder, onPick }: { label: string; folder?: boolean; onPick: (picked: Picked[]) => void }) {
  // Emptied, or choosing the same file again would be no change.
  const onClick = (event: { currentTarget: HTMLInputElement }) => {
    event.currentTarget.value = "";
  };
  const inputProps = { onClick, ...(folder && { webkitdirectory: "" }) };
  return (
    <FileButton multiple onChange={(files) => onPick(chosen(files))} inputProps={inputProps}>
      {(props) => <Button {...props}>{label}</Button>}
    </FileButton>
  );
}

/** Stands in for the closed dialog. */
function UploadBar({ uploads, onOpen }: { uploads: readonly Upload[]; onOpen: () => void }) {
  const isBad = uploads.some(({ error }) => error);
  return (
    <section className={isBad ? "upload-bar row bad" : "upload-bar row"} aria-label="Uploads">
      <p role="status">{progressOf(uploads)}</p>
      <Button onClick={onOpen}>Show</Button>
      {uploads.every(isFinished) && <Button onClick={forgetFinished}>Dismiss</Button>}
    </section>
  );
}

const noRuns = "That folder holds no saved run: no file ends in .json, .jsonl, .ndjson, .log, .txt, .out or .gz.";

/** Takes files and folders that are dropped anywhere on a project's pages. */
export function Uploads({ children }: { children: ReactNode }) {
  const project = useProject();
  const uploads = useUploads();
  const [opened, setOpened] = useState(false);
  const [dragging, setDragging] = useState(false);
  const [declared, setDeclared] = useState<Declared>({});
  const close = () => {
    setOpened(false);
    setDeclared({});
    if (uploads.every((upload) => isFinished(upload) && !upload.error)) forgetFinished();
  };
  const add = (picked: Picked[]) => {
    const runs = runsAmong(picked);
    if (!runs.length) return toast({ text: noRuns, failure: true });
    setOpened(true);
    addUploads(project.name, runs, declared);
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
    void dropped(event.dataTransfer).then(add);
  });

  return (
    <OpenDialog value={() => setOpened(true)}>
      {children}
      {dragging && <div className="drop-veil">Drop to upload to {project.name}</div>}
      {!opened && uploads.length > 0 && <UploadBar uploads={uploads} onOpen={() => setOpened(true)} />}
      <Modal
        opened={opened}
        onClose={close}
        title="Upload runs"
        size="lg"
        closeOnClickOutside={uploads.every(isFinished)}
      >
        <div className="stack">
          <DeclaredFields declared={declared} onChange={setDeclared} />
          <div className="drop-zone state">
            <p className="dim">
              Drop Ansible's JSON output here as it was saved. A whole CI log, a .gz file or a folder of them will do.
            </p>
            <div className="row">
              <Chooser label="Choose files" onPick={add} />
              <Chooser label="Choose a folder" folder onPick={add} />
            </div>
          </div>
          {uploads.length > 0 && <UploadList uploads={uploads} onLeave={close} />}
        </div>
      </Modal>
    </OpenDialog>
  );
}
