import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { request } from "../../api/client.ts";
import { Page, Panel } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { useProject } from "../../shell/project.ts";
import { CiLines } from "../../upload/ci-lines.tsx";
import { useUploadDialog } from "../../upload/uploads.tsx";

/** The tab remembers the token, so that a reload does not make another. */
async function firstToken(project: string): Promise<string> {
  const key = `driftsift-first-token-${project}`;
  const [id, remembered] = sessionStorage.getItem(key)?.split(" ") ?? [];
  const { items } = await request("GET /projects/:project/tokens", { params: { project } });
  if (remembered && items.some((token) => token.id === id)) return remembered;
  const made = await request("POST /projects/:project/tokens", {
    params: { project },
    body: { name: "First upload", scope: "upload" },
  });
  sessionStorage.setItem(key, `${made.id} ${made.token}`);
  return made.token;
}

function LinesWithFreshToken({ project }: { project: string }) {
  const token = useQuery({
    queryKey: ["first token", project],
    queryFn: () => firstToken(project),
    staleTime: "static",
    gcTime: 0,
  });
  return <Loaded query={token}>{(secret) => <CiLines token={secret} />}</Loaded>;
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
          {canManage ? <LinesWithFreshToken project={name} /> : <CiLines token="TOKEN" />}
          <p className="dim small">
            {canManage
              ? "The token is new, and can only upload to this project. Keep it with your CI's secrets."
              : "Ask an admin of this project for an upload token."}{" "}
            Keep <code>--diff</code>: it is the evidence that tells a hand edit from noise.
          </p>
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
