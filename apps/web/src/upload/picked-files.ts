// From what was dropped or chosen to the bodies that are sent.
import { isEventFile, isHidden, mayHoldRuns } from "@driftsift/contract";

export interface Picked {
  /** With its folders, if it came in one. */
  readonly path: string;
  readonly body: Blob | Error;
}

const byPath = new Intl.Collator("en", { numeric: true });
const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const isFromFolder = ({ path }: Picked) => path.includes("/");
export const unreadable = () => new Error("The browser could not read it. It may have been moved, or be locked.");

/** Of a folder, what may be a run. A file that was picked itself is always sent. */
export function runsAmong(picked: readonly Picked[]): Picked[] {
  const runs: Picked[] = [];
  const events = new Map<string, Picked[]>();
  for (const each of picked.toSorted((a, b) => byPath.compare(a.path, b.path))) {
    const [folder, name] = [folderOf(each.path), nameOf(each.path)];
    if (each.path.split("/").slice(1).some(isHidden)) continue;
    if (isEventFile(name)) (events.get(folder) ?? events.set(folder, []).get(folder))?.push(each);
    else if (!folder || each.body instanceof Error || mayHoldRuns(name)) runs.push(each);
  }
  for (const [folder, files] of events) {
    const parts = files.flatMap(({ body }) => (body instanceof Blob ? [body, "\n"] : []));
    const isWhole = parts.length === 2 * files.length;
    runs.push({ path: folder || "ansible-runner's events", body: isWhole ? new Blob(parts) : unreadable() });
  }
  return runs;
}

export const chosen = (files: readonly File[]): Picked[] =>
  files.map((file) => ({ path: file.webkitRelativePath || file.name, body: file }));

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // Chromium gives a hundred at a time.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!more.length) return children;
    children.push(...more);
  }
}

async function filesIn(entry: FileSystemEntry): Promise<Picked[]> {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile)
      return [{ path, body: await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends)) }];
    const children = await childrenOf(entry as FileSystemDirectoryEntry);
    return (await Promise.all(children.filter(({ name }) => !isHidden(name)).map(filesIn))).flat();
  } catch {
    return [{ path, body: unreadable() }];
  }
}

/** Call it within the event: afterwards the browser empties the list. */
export async function dropped({ items }: DataTransfer): Promise<Picked[]> {
  const each = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : chosen(file ? [file] : []);
  });
  return (await Promise.all(each)).flat();
}
