import type { FindingDetail } from "@driftsift/contract";
import { Textarea } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { useRef, useState } from "react";
import { request } from "../../api/client.ts";
import { type Fields, Form } from "../../components/form.tsx";
import { PageLink } from "../../components/links.tsx";
import { Sentence } from "../../components/sentence.tsx";
import { useShortcuts } from "../../components/shortcuts.ts";
import { Time } from "../../components/time.tsx";
import { useProject } from "../../shell/project.ts";
import { plural } from "../../text/format.ts";

function CommentForm({ id }: { id: string }) {
  const box = useRef<HTMLTextAreaElement>(null);
  // It outlasts a look at another finding, and a reload.
  const [draft, setDraft, dropDraft] = useSessionStorage({
    key: `driftsift-comment-${id}`,
    defaultValue: "",
    getInitialValueInEffect: false,
  });
  useShortcuts({ r: () => box.current?.focus() });
  const comment = async (fields: Fields) => {
    await request("POST /findings/:id/comments", { params: { id }, body: { text: fields.text("text") } });
    dropDraft();
    box.current?.blur();
  };
  return (
    <Form submit="Comment" onSubmit={comment}>
      <Textarea
        ref={box}
        name="text"
        value={draft}
        onChange={(event) => setDraft(event.currentTarget.value)}
        aria-label="Comment"
        placeholder="What did you find out? Ctrl-Enter sends."
        maxLength={10_000}
        resize="vertical"
        required
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
          if (key === "Escape") currentTarget.blur();
        }}
      />
    </Form>
  );
}

/** Drift that returns every night must not push what people said out of sight. */
const withoutRepeats = (timeline: FindingDetail["timeline"]) =>
  timeline.filter((_, at) => [-2, -1, 0, 1, 2].some((step) => timeline[at + step]?.kind !== "new-evidence"));

export function Timeline({ finding }: { finding: FindingDetail }) {
  const [unfolded, setUnfolded] = useState<string | null>(null);
  const shown = unfolded === finding.id ? finding.timeline : withoutRepeats(finding.timeline);
  const folded = finding.timeline.length - shown.length;
  return (
    <div className="stack">
      <div className="row apart">
        <h3>Timeline</h3>
        {folded > 0 && (
          <button type="button" className="plain link small" onClick={() => setUnfolded(finding.id)}>
            Show {plural(folded, "more sighting")}
          </button>
        )}
      </div>
      <ol className="timeline" aria-label="Timeline">
        {shown.map(({ id, at, kind, by, run, text }) => (
          <li key={id} data-kind={kind}>
            <div className="row apart">
              <span className="grow">
                {by && <strong>{by} </strong>}
                {kind === "comment" ? <span className="dim">commented</span> : <Sentence text={text} />}
              </span>
              {run ? (
                <PageLink page={`runs/${run}`} className="link">
                  <Time at={at} />
                </PageLink>
              ) : (
                <span className="dim">
                  <Time at={at} />
                </span>
              )}
            </div>
            {kind === "comment" && <p className="timeline-comment">{text}</p>}
          </li>
        ))}
      </ol>
      {useProject().canReview && <CommentForm id={finding.id} />}
    </div>
  );
}
