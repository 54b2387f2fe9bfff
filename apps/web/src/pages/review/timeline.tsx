import type { FindingDetail } from "@driftsift/contract";
import { Textarea } from "@mantine/core";
import { useRef } from "react";
import { request } from "../../api/client.ts";
import { type Fields, Form } from "../../components/form.tsx";
import { PageLink } from "../../components/links.tsx";
import { Sentence } from "../../components/sentence.tsx";
import { useShortcuts } from "../../components/shortcuts.ts";
import { Time } from "../../components/time.tsx";
import { useProject } from "../../shell/project.ts";

function CommentForm({ id }: { id: string }) {
  const box = useRef<HTMLTextAreaElement>(null);
  useShortcuts({ r: () => box.current?.focus() });
  const comment = async (fields: Fields) => {
    await request("POST /findings/:id/comments", { params: { id }, body: { text: fields.text("text") } });
    box.current?.form?.reset();
    box.current?.blur();
  };
  return (
    <Form submit="Comment" onSubmit={comment}>
      <Textarea
        ref={box}
        name="text"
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

export function Timeline({ finding }: { finding: FindingDetail }) {
  return (
    <div className="stack">
      <h3>Timeline</h3>
      <ol className="timeline" aria-label="Timeline">
        {finding.timeline.map(({ id, at, kind, by, run, text }) => (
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
