import { oldestFirst, type Sent, type UploadAnswer } from "@driftsift/contract";
import { useRef, useState } from "react";
import { refresh } from "../api/hooks.ts";
import { uploadFile } from "../api/upload.ts";

export interface Upload {
  id: number;
  name: string;
  /** The share of its bytes that has been sent. */
  sent: number;
  answer?: UploadAnswer;
  error?: string;
}

export type Declared = Sent<"POST /projects/:project/runs", "query">;

const byName = new Intl.Collator("en", { numeric: true });

/** Sends one file at a time, the oldest run first. */
export function useUploadQueue(project: string) {
  const [uploads, setUploads] = useState<Upload[]>([]);
  const line = useRef({ end: Promise.resolve(), count: 0 });

  async function send({ id, file }: { id: number; file: File }, declared: Declared) {
    const note = (news: Partial<Upload>) =>
      setUploads((all) => all.map((upload) => (upload.id === id ? { ...upload, ...news } : upload)));
    await uploadFile(project, file, declared, (sent) => note({ sent })).then(
      (answer) => note({ answer }),
      (error: Error) => note({ error: error.message }),
    );
  }

  function add(files: readonly File[], declared: Declared) {
    const added = files
      .toSorted((a, b) => byName.compare(a.name, b.name))
      .map((file) => ({ id: line.current.count++, file }));
    setUploads((all) => [...all, ...added.map(({ id, file }) => ({ id, name: file.name, sent: 0 }))]);
    line.current.end = line.current.end.then(async () => {
      for (const each of await oldestFirst(added, async ({ file }) => file)) await send(each, declared);
    });
    void line.current.end.then(refresh);
  }

  const forgetFinished = () => setUploads((all) => all.filter(({ answer, error }) => !answer && !error));
  return { uploads, add, forgetFinished };
}
