// A patch moves tasks to other lines, and a run names each task by its line.
import type { Run } from "@driftsift/ansible";
import type { Checkout } from "../checkout/checkout.ts";
import { type Edit, lineAt } from "../checkout/edit.ts";

const breaksIn = (text: string) => text.split("\n").length - 1;

/** The line that a line of the edited file had before. */
function lineBefore(text: string, edits: readonly Edit[], line: number): number {
  const distinct = new Map(edits.map((edit) => [`${edit.from} ${edit.to} ${edit.text}`, edit]));
  let shift = 0;
  for (const { from, to, text: put } of [...distinct.values()].sort(
    (one, other) => one.from - other.from || one.to - other.to,
  )) {
    const [taken, added] = [breaksIn(text.slice(from, to)), breaksIn(put)];
    const takesWholeLines = put === "" && text[to - 1] === "\n";
    if (line < lineAt(text, from) + shift + (takesWholeLines ? 0 : 1)) break;
    // A task that was put in counts as part of the one below it.
    if (from === to && line <= lineAt(text, from) + shift + added) return lineAt(text, from);
    shift += added - taken;
  }
  return line - shift;
}

/** A run of the edited checkout, with each task at the line that it has without the edits. */
export function atLinesBefore(checkout: Checkout, edits: readonly Edit[], run: Run): Run {
  const restored = (path: string | null) => {
    const [, name = "", line] = /^(.+):(\d+)$/s.exec(path ?? "") ?? [];
    const [file] = line ? checkout.filesMeantBy(name) : [];
    const own = edits.filter((edit) => edit.file === file);
    return file && own.length > 0 ? `${name}:${lineBefore(checkout.read(file) ?? "", own, Number(line))}` : path;
  };
  const plays = run.plays.map((play) => ({
    ...play,
    path: restored(play.path),
    tasks: play.tasks.map((task) => ({ ...task, path: restored(task.path) })),
  }));
  return { ...run, plays };
}
