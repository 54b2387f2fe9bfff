import type { Environment } from "@driftsift/contract";
import { TextInput } from "@mantine/core";
import { request } from "../../api/client.ts";
import { useApi } from "../../api/hooks.ts";
import { type Fields, Form } from "../../components/form.tsx";
import { Panel } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { toast } from "../../components/toasts.tsx";
import { useProject } from "../../shell/project.ts";

function standingOf({ branches, learnt }: Environment): string {
  if (!learnt) return "Set here. Empty it to have them learnt from the runs.";
  return branches
    ? `Learnt from its runs: ${branches.join(", ")}.`
    : "Every check counts, since no apply has named a branch.";
}

function EnvironmentBranches({ environment }: { environment: Environment }) {
  const params = { project: useProject().name, name: environment.name };
  const save = async (fields: Fields) => {
    const named = fields
      .text("branches")
      .split(/[\s,]+/)
      .filter(Boolean);
    await request("PATCH /projects/:project/environments/:name", {
      params,
      body: { branches: named.length ? named : null },
    });
    toast({ text: `Saved the branches of ${environment.name}.` });
  };
  return (
    <Form submit="Set branches" onSubmit={save}>
      <TextInput
        name="branches"
        label={`Branches of ${environment.name}`}
        description={standingOf(environment)}
        placeholder="Such as: main, release/*"
        defaultValue={environment.learnt ? "" : environment.branches?.join(", ")}
      />
    </Form>
  );
}

export function Branches() {
  const environments = useApi("GET /projects/:project/environments", { params: { project: useProject().name } });
  return (
    <Panel title="Followed branches">
      <div className="padded stack" style={{ maxWidth: 640 }}>
        <p className="dim">A check from any other branch is a preview: it opens no finding, and notifies nobody.</p>
        <Loaded query={environments}>
          {({ items }) =>
            items.length ? (
              items.map((environment) => <EnvironmentBranches key={environment.name} environment={environment} />)
            ) : (
              <p className="dim">An environment appears here with its first run.</p>
            )
          }
        </Loaded>
      </div>
    </Panel>
  );
}
