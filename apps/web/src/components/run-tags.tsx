import type { Run } from "@driftsift/contract";
import { Eye, Play } from "lucide-react";
import { number, plural } from "../text/format.ts";
import { modeLabels } from "../text/labels.ts";

type Moded = Pick<Run, "mode"> & Partial<Pick<Run, "modeInferred" | "preview">>;

export function ModeTag({ run }: { run: Moded }) {
  return (
    <span
      className="tag"
      title={run.modeInferred ? "The upload declared no mode: inferred from the output" : undefined}
    >
      {run.mode === "check" ? <Eye /> : <Play />}
      {run.preview ? "Preview" : modeLabels[run.mode]}
      {run.modeInferred && " (inferred)"}
    </span>
  );
}

const caveatLabels: Record<Run["caveats"][number], (run: Run) => string> = {
  "no-hosts": () => "No hosts",
  incomplete: () => "Incomplete",
  failures: (run) => `${number(run.failed)} failed`,
  unreachable: () => "Unreachable",
  blind: () => "Blind spots",
  silenced: (run) => `${number(run.silenced)} silenced`,
  "left-out": (run) => `${plural(run.leftOut, "task")} left out`,
};

/** Why a run without drift is still not plainly clean. */
export function Caveats({ run }: { run: Run }) {
  return run.caveats.map((caveat) => (
    <span key={caveat} className={caveat === "failures" || caveat === "unreachable" ? "tag bad" : "tag warn"}>
      {caveatLabels[caveat](run)}
    </span>
  ));
}
