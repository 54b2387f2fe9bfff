import { Snippet } from "../components/snippet.tsx";
import { useProject } from "../shell/project.ts";
import { useSession } from "../shell/session.tsx";

export function CiLines({ token }: { token: string }) {
  const [server, project] = [useSession().publicUrl.replace(/\/$/, ""), useProject().name];
  const address = `${server}/api/v1/projects/${project}/runs`;
  const withCommand = [
    `export DRIFTSIFT_URL=${server} DRIFTSIFT_PROJECT=${project} DRIFTSIFT_TOKEN=${token}`,
    'curl -fsS --retry 5 -o driftsift.mjs "$DRIFTSIFT_URL/api/v1/cli/driftsift.mjs"',
    "node driftsift.mjs run -- ansible-playbook site.yml --diff",
  ];
  const withCurl = [
    // Under `bash -e` a failed host would end the job before the upload. Ansible's status is still the job's.
    "rc=0; ANSIBLE_INJECT_INVOCATION=1 ANSIBLE_STDOUT_CALLBACK=ansible.posix.json ansible-playbook site.yml --diff > run.json || rc=$?",
    `curl --fail-with-body --retry 5 --retry-connrefused --data-binary @run.json -H "Authorization: Bearer ${token}" ${address} || rc=$?; (exit $rc)`,
  ];
  return (
    <>
      <Snippet text={withCommand.join("\n")} label="The lines for CI" />
      <details>
        <summary className="dim small">Where there is no Node</summary>
        <Snippet text={withCurl.join("\n")} label="The two lines for CI without Node" />
      </details>
    </>
  );
}
