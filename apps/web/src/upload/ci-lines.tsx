import { Snippet } from "../components/snippet.tsx";
import { useProject } from "../shell/project.ts";
import { useSession } from "../shell/session.tsx";

export function CiLines({ token }: { token: string }) {
  const address = `${useSession().publicUrl.replace(/\/$/, "")}/api/v1/projects/${useProject().name}/runs`;
  const lines = [
    // Under `bash -e` a failed host would end the job before the upload. Ansible's status is still the job's.
    "rc=0; ANSIBLE_INJECT_INVOCATION=1 ANSIBLE_STDOUT_CALLBACK=ansible.posix.json ansible-playbook site.yml --diff > run.json || rc=$?",
    `curl --fail-with-body --retry 5 --retry-connrefused --data-binary @run.json -H "Authorization: Bearer ${token}" ${address} || rc=$?; (exit $rc)`,
  ];
  return <Snippet text={lines.join("\n")} label="The two lines for CI" />;
}
