import { git, repositoryRoot } from "../delivery/job-details.ts";

/** For a run that was recorded in another folder: which of these files the engine's `shortened` one is, if any. */
function trackedAs(files: readonly string[], shortened: string, recorded: string): string | undefined {
  const fitting = files.filter((file) => `/${file}`.endsWith(`/${shortened}`));
  const [longest] = fitting.filter((file) => recorded.endsWith(`/${file}`)).sort((a, b) => b.length - a.length);
  return longest ?? (fitting.length === 1 ? fitting[0] : undefined);
}

const withoutLine = (source: string) => source.replace(/:\d+$/, "");

export function sourcesIn(environment: NodeJS.ProcessEnv, cwd: string) {
  const root = repositoryRoot(environment, cwd) ?? cwd;
  let files: string[] | undefined;
  const known = new Map<string, string>();
  return (path: string | null | undefined, shortened: string | null): string | null => {
    if (path?.startsWith(`${root}/`)) return path.slice(root.length + 1);
    if (!shortened) return path ?? null;
    const [file, recorded] = [withoutLine(shortened), withoutLine(path ?? shortened)];
    files ??= git(root, "ls-files", "-z", "*.yml", "*.yaml")?.split("\0") ?? [];
    const tracked = known.get(recorded) ?? trackedAs(files, file, recorded) ?? file;
    known.set(recorded, tracked);
    return tracked + shortened.slice(file.length);
  };
}

let here: ReturnType<typeof sourcesIn> | undefined;

/** A task's `file:line` from the root of this repository, or else as the engine shortened it. */
export function sourceOf(path: string | null | undefined, shortened: string | null): string | null {
  here ??= sourcesIn(process.env, process.cwd());
  return here(path, shortened);
}
