import { Button } from "@mantine/core";
import { Page, Panel } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { toastFailure } from "../../components/toasts.tsx";
import { useProject } from "../../shell/project.ts";
import { CiLines } from "../../upload/ci-lines.tsx";
import { useUploadDialog } from "../../upload/uploads.tsx";
import { useFirstToken } from "./first-token.ts";

function Lines({ token, about }: { token: string | null; about: string }) {
  return (
    <>
      <CiLines token={token ?? "TOKEN"} />
      <p className="dim small">
        {about} Keep <code>--diff</code>: it is the evidence that tells a hand edit from noise.
      </p>
    </>
  );
}

function LinesForAdmin({ project }: { project: string }) {
  const { token, another } = useFirstToken(project);
  return (
    <Loaded query={token}>
      {({ secret }) =>
        secret ? (
          <Lines
            token={secret}
            about="The token is new, and can only upload to this project. Keep it with your CI's secrets."
          />
        ) : (
          <>
            <Lines token={null} about="A token is shown only where it was made. Use the one you have, or make one." />
            <div>
              <Button loading={another.isPending} onClick={() => another.mutate(undefined, { onError: toastFailure })}>
                Make an upload token
              </Button>
            </div>
          </>
        )
      }
    </Loaded>
  );
}

export function FirstRun() {
  const { name, canManage, canReview } = useProject();
  const openUploads = useUploadDialog();
  return (
    <Page
      title="Send your first run"
      about={`${name} has no runs yet. This page changes as soon as one arrives.`}
      className="first-run"
    >
      <Panel title="From CI, or any shell">
        <div className="padded stack">
          {canManage ? (
            <LinesForAdmin project={name} />
          ) : (
            <Lines token={null} about="Ask an admin of this project for an upload token." />
          )}
        </div>
      </Panel>
      {canReview && (
        <div className="drop-zone state">
          <strong>Or drop saved runs anywhere on this page</strong>
          <p className="dim">
            Verdicts rest on history, so a first run is mostly undecided. Send three or more if you have them.
          </p>
          <Button onClick={openUploads}>Upload files</Button>
        </div>
      )}
    </Page>
  );
}
