import type { FindingDetail, HostsEnding, RevertPlan } from "@driftsift/contract";
import { useQuery } from "@tanstack/react-query";
import { request } from "../../api/client.ts";
import { HostNames } from "../../components/host-names.tsx";
import { Commit, PageLink } from "../../components/links.tsx";
import { Sentence } from "../../components/sentence.tsx";
import { Snippet } from "../../components/snippet.tsx";
import { Loaded } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";

function endingInWords({ how, applied }: HostsEnding): [what: string, where: string] {
  if (how === "adopted") return ["Adopted on", "The playbook asks for the edit since"];
  if (how === "unknown") return ["Gone from", "The runs do not show how. Clean since"];
  return ["Reverted on", applied ? "Put right by" : "Found as wanted again by"];
}

export function Endings({ finding: { endings, environment } }: { finding: FindingDetail }) {
  if (endings.length === 0) return null;
  return (
    <ul className="stack tight" aria-label="How it ended">
      {endings.map((ending) => {
        const { run, how, applied, hosts, commit } = ending;
        const [what, where] = endingInWords(ending);
        return (
          <li key={`${run.id} ${how} ${applied}`} className="row">
            <span className="title small">{what}</span>
            <HostNames names={hosts} environment={environment} />
            <span className="small">
              {where}{" "}
              <PageLink page={`runs/${run.id}`} className="link">
                the {applied ? "apply" : "run"} of <Time at={run.startedAt} />
              </PageLink>
            </span>
            <Commit commit={commit} />
          </li>
        );
      })}
    </ul>
  );
}

const mostNamed = 8;

function listed(start: string, tasks: readonly { task: string }[]): string[] {
  const names = [...new Set(tasks.map(({ task }) => `\`${task.replaceAll("`", "'")}\``))];
  const more = names.length > mostNamed ? ` and ${names.length - mostNamed} more` : "";
  return names.length ? [`${start} ${names.slice(0, mostNamed).join(", ")}${more}.`] : [];
}

function Revert({ plan, id }: { plan: RevertPlan; id: string }) {
  const sentences = [
    ...listed("It also changes", plan.alsoChanges),
    ...listed("It runs, though a check cannot predict them,", plan.alsoRuns),
    ...listed("It sets off", plan.handlers),
    ...plan.notes,
    `In a checkout, \`driftsift revert ${id}\` gives the details, and may find narrower tags.`,
  ];
  return (
    <>
      {plan.command && <Snippet text={plan.command} label="The command that reverts it" />}
      <p className="small">
        <Sentence text={sentences.join(" ")} />
      </p>
    </>
  );
}

/** The two ways out of a hand edit. One that an apply has undone can still be adopted. */
export function WaysOut({
  finding: { id, kind, conditions, lastSeen, mutes, corrections },
}: {
  finding: FindingDetail;
}) {
  const isEdit = kind === "drift" || kind === "undecided";
  const isPresent = isEdit && conditions.present > 0;
  // It opens whole runs, and each decision waits for what is read again. So it is read only when its hosts may have moved.
  const revert = useQuery({
    queryKey: ["GET /findings/:id/revert", id, lastSeen.id, conditions, mutes, corrections],
    queryFn: () => request("GET /findings/:id/revert", { params: { id } }),
    enabled: isPresent,
    staleTime: "static",
  });
  if (!isEdit || conditions.present + conditions.corrected === 0) return null;
  return (
    <dl className="evidence-facts advice">
      {isPresent && (
        <>
          <dt>Revert</dt>
          <dd className="stack tight">
            <Loaded query={revert}>{(plan) => <Revert plan={plan} id={id} />}</Loaded>
          </dd>
        </>
      )}
      <dt>Adopt</dt>
      <dd className="stack tight">
        <Snippet text={`driftsift adopt ${id} --write`} label="The command that adopts it" />
        <p className="small">
          <Sentence text="Run it in a checkout. It makes git agree with the edit, on these hosts alone. Without `--write` it prints the patch." />
        </p>
      </dd>
    </dl>
  );
}
