import { Progress } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { pagePath } from "../components/links.tsx";
import { Note } from "../components/states.tsx";
import { number, plural } from "../text/format.ts";
import { isFinished, type Upload } from "./upload-queue.ts";

export function progressOf(uploads: readonly Upload[]): string {
  const counted = (part: keyof Upload) => uploads.filter((upload) => upload[part]).length;
  const [refused, others] = [counted("error"), counted("passedOver")];
  return [
    `${number(counted("answer"))} of ${plural(uploads.length - others, "file")} uploaded`,
    ...(refused ? [`${number(refused)} refused`] : []),
    ...(others ? [`${number(others)} more passed over`] : []),
  ].join(", ");
}

function UploadRow({ upload, onLeave }: { upload: Upload; onLeave: () => void }) {
  const { project, name, sent, answer, error, passedOver } = upload;
  const isUnderWay = !isFinished(upload);
  return (
    <li className="stack tight">
      <div className="row apart">
        <span className="mono upload-name">{name}</span>
        {isUnderWay && <span className="dim small">{sent === 0 ? "Waiting" : sent < 1 ? "Sending" : "Judging"}</span>}
        {passedOver && <span className="dim small">Not Ansible's output</span>}
        {answer?.runs.map((run) => (
          <Link key={run.id} to={pagePath(project, `runs/${run.id}`)} className="link small" onClick={onLeave}>
            {run.duplicate ? "Already stored" : `${plural(run.changed, "change")}, ${number(run.verdicts.drift)} drift`}
          </Link>
        ))}
      </div>
      {isUnderWay && <Progress value={sent * 100} animated={sent === 1} size="sm" aria-label={`Upload of ${name}`} />}
      {[...new Set(answer?.warnings)].map((warning) => (
        <Note key={warning} tone="warn">
          {warning}
        </Note>
      ))}
      {error && <Note tone="bad">{error}</Note>}
    </li>
  );
}

/** Refusals come first, where a long list would hide them. */
export function UploadList({ uploads, onLeave }: { uploads: readonly Upload[]; onLeave: () => void }) {
  const inOrder = uploads.toSorted((a, b) => Number(!a.error) - Number(!b.error));
  return (
    <>
      <p role="status" className="title">
        {progressOf(uploads)}
      </p>
      <ul className="panel rows">
        {inOrder.map((upload) => (
          <UploadRow key={upload.id} upload={upload} onLeave={onLeave} />
        ))}
      </ul>
    </>
  );
}
