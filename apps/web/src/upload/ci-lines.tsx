import { Snippet } from "../components/snippet.tsx";
import { useProject } from "../shell/project.ts";
import { useSession } from "../shell/session.tsx";

export function CiLines({ token }: { token: string }) {
  const address = `${useSession().publicUrl.replace(/\/$/, "")}/api/v1/projects/${useProject().name}/runs`;
  const lines = [
    "ANSIBLE_INJECT_INVOCATION=1 ANSIBLE_STDOUT_CALLBACK=ansible.posix.json ansible-playbook site.yml --diff > run.json",
    `curl --fail-with-body --data-binary @run.json -H "Authorization: Bearer ${token}" ${address}`,
  ];
  return <Snippet text={lines.join("\n")} label="The two lines for CI" />;
}
