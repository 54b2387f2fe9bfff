import type { Advice } from "@driftsift/contract";
import { Source } from "../links.tsx";
import { Sentence } from "../sentence.tsx";
import { Snippet } from "../snippet.tsx";
import { Note } from "../states.tsx";

export function AdviceView({ advice, commit }: { advice: Advice; commit: string | null }) {
  const { offendingLine, otherTask, fix, snippet, warning } = advice;
  return (
    <div className="stack">
      {offendingLine && (
        <p>
          <strong>Offending line</strong> <code>{offendingLine}</code>
        </p>
      )}
      {otherTask && (
        <p>
          <strong>Conflicts with</strong> {otherTask.name} in {otherTask.playbook}{" "}
          <Source source={otherTask.source} commit={commit} />
        </p>
      )}
      <p>
        <strong>Fix</strong> <Sentence text={fix} />
      </p>
      {snippet && <Snippet text={snippet.trimEnd()} label="The fix as YAML" />}
      {warning && (
        <Note tone="warn">
          <Sentence text={warning} />
        </Note>
      )}
    </div>
  );
}
