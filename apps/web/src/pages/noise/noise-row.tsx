import type { NoiseItem } from "@driftsift/contract";
import { ChevronDown, ChevronRight } from "lucide-react";
import { PageLink, Source, TaskLink } from "../../components/links.tsx";
import { RunStrip } from "../../components/run-strip.tsx";
import { Sentence } from "../../components/sentence.tsx";
import { Time } from "../../components/time.tsx";
import { plural, streamName } from "../../text/format.ts";
import { causeLabel } from "../../text/labels.ts";
import { useFold } from "../../url/url-state.ts";
import { NoiseAdvice } from "./noise-advice.tsx";

export const noiseStatusLabels: Record<NoiseItem["status"], string> = {
  noisy: "Noisy",
  fixed: "Fixed",
  silenced: "Silenced",
  "not-observed": "No longer observed",
  removed: "Removed",
};

export function NoiseTags({ item }: { item: NoiseItem }) {
  const tone = item.status === "fixed" ? "good" : item.status === "silenced" ? "warn" : "";
  return (
    <>
      <span className="tag">{causeLabel(item.cause)}</span>
      {item.installed && <span className="tag">Installed {item.installed.kind}</span>}
      {item.status === "noisy" ? (
        <span className="tag">{item.frequency === "always" ? "Always" : "Sometimes"}</span>
      ) : (
        <PageLink page={`runs/${item.since.run}`} className={`tag ${tone}`}>
          {noiseStatusLabels[item.status]} since <Time at={item.since.at} />
        </PageLink>
      )}
    </>
  );
}

export function NoiseRow({ item, openByDefault }: { item: NoiseItem; openByDefault: boolean }) {
  const [open, toggle] = useFold(item.taskId, openByDefault);
  return (
    <li className="noise-row" aria-label={item.task}>
      <button
        type="button"
        className="plain noise-fold"
        aria-label={`Reason and fix for ${item.task}`}
        aria-expanded={open}
        onClick={toggle}
      >
        {open ? <ChevronDown /> : <ChevronRight />}
      </button>
      <div className="stack tight">
        <div className="row">
          <TaskLink id={item.taskId} name={item.task} />
          <NoiseTags item={item} />
        </div>
        <p className="small">
          <Sentence text={item.cost.summary} />
        </p>
      </div>
      <div className="noise-where stack tight">
        <RunStrip item={item} />
        <div className="meta">
          <Source source={item.source} commit={item.commit} />
          <span>
            {streamName(item)}, {plural(item.hosts, "host")}
          </span>
        </div>
      </div>
      {open && (
        <div className="noise-detail stack">
          <p>
            <Sentence text={item.reason} />
          </p>
          <NoiseAdvice item={item} />
        </div>
      )}
    </li>
  );
}
