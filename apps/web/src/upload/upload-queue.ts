// Outside React, so that going to another project neither stops the uploads nor loses their refusals.
import { isSomethingElse, oldestFirst, type Sent, type UploadAnswer } from "@driftsift/contract";
import { useSyncExternalStore } from "react";
import { refresh } from "../api/hooks.ts";
import { uploadFile } from "../api/upload.ts";
import { isFromFolder, type Picked, unreadable } from "./picked-files.ts";

export interface Upload {
  id: number;
  project: string;
  name: string;
  /** The share of its bytes that has been sent. */
  sent: number;
  answer?: UploadAnswer;
  error?: string;
  /** It lay in a folder, and is not Ansible's output. */
  passedOver?: boolean;
}

export type Declared = Sent<"POST /projects/:project/runs", "query">;

export const isFinished = ({ answer, error, passedOver }: Upload) => Boolean(answer || error || passedOver);

let uploads: readonly Upload[] = [];
let count = 0;
let endOfLine = Promise.resolve();
const listeners = new Set<() => void>();

const askBeforeLeaving = (event: BeforeUnloadEvent) => event.preventDefault();

function show(next: readonly Upload[]) {
  uploads = next;
  if (uploads.every(isFinished)) window.removeEventListener("beforeunload", askBeforeLeaving);
  else window.addEventListener("beforeunload", askBeforeLeaving);
  for (const notify of listeners) notify();
}

function subscribe(notify: () => void) {
  listeners.add(notify);
  return () => listeners.delete(notify);
}

/** A request fails alike for a lost connection and for a file that cannot be read, so the file is tried first. */
async function bodyOf({ body }: Picked): Promise<Blob> {
  if (body instanceof Error) throw body;
  await body
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => Promise.reject(unreadable()));
  return body;
}

async function send(project: string, picked: Picked & { id: number }, declared: Declared) {
  const note = (news: Partial<Upload>) =>
    show(uploads.map((upload) => (upload.id === picked.id ? { ...upload, ...news } : upload)));
  try {
    note({ answer: await uploadFile(project, await bodyOf(picked), declared, (sent) => note({ sent })) });
  } catch (error) {
    const { message } = error as Error;
    note(isFromFolder(picked) && isSomethingElse(message) ? { passedOver: true } : { error: message });
  }
}

/** Sends one file at a time, the oldest run first. */
export function addUploads(project: string, picked: readonly Picked[], declared: Declared) {
  const added = picked.map((each) => ({ ...each, id: count++ }));
  show([...uploads, ...added.map(({ id, path }) => ({ id, project, name: path, sent: 0 }))]);
  endOfLine = endOfLine.then(async () => {
    for (const each of await oldestFirst(added, bodyOf)) await send(project, each, declared);
  });
  void endOfLine.then(refresh);
}

export const forgetFinished = () => show(uploads.filter((upload) => !isFinished(upload)));
export const useUploads = () => useSyncExternalStore(subscribe, () => uploads);
