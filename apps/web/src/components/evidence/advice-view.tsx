import "./evidence.css";
import type { Advice } from "@driftsift/contract";
import type { ReactNode } from "react";
import { Source } from "../links.tsx";
import { Sentence } from "../sentence.tsx";
import { Snippet } from "../snippet.tsx";
import { Note } from "../states.tsx";

/** `children` are further terms of the list. */
export function AdviceView({
  advice,
  commit,
  children,
}: {
  advice: Advice;
  commit: string | null;
  children?: ReactNode;
}) {
  const { offendingLine, otherTask, fix, snippet, warning } = advice;
  return (
    <dl className="evidence-facts advice">
      {offendingLine && (
        <>
          <dt>Offending line</dt>
          <dd className="mono">{offendingLine}</dd>
        </>
      )}
      {otherTask && (
        <>
          <dt>Conflicts with</dt>
          <dd>
            {otherTask.name} in {otherTask.playbook} <Source source={otherTask.source} commit={commit} />
          </dd>
        </>
      )}
      <dt>Fix</dt>
      <dd className="stack">
        <p>
          <Sentence text={fix} />
        </p>
        {snippet && <Snippet text={snippet.trimEnd()} label="The fix as YAML" />}
        {warning && (
          <Note tone="warn">
            <Sentence text={warning} />
          </Note>
        )}
      </dd>
      {children}
    </dl>
  );
}
