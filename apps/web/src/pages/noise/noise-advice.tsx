import type { NoiseItem } from "@driftsift/contract";
import { AdviceView } from "../../components/evidence/advice-view.tsx";
import { Sentence } from "../../components/sentence.tsx";
import { Snippet } from "../../components/snippet.tsx";

/** A noisy task's advice, and how to get it as a patch. */
export function NoiseAdvice({ item }: { item: NoiseItem }) {
  const { installed, fixCommand, acceptance } = item;
  const whatItDoes = installed
    ? "In your checkout, this names any variable of the role that turns the noise off, and gives a patch for its maintainers."
    : "In your checkout, this prints the patch, or says what is yours to decide. Add `--write` to apply it.";
  return (
    <AdviceView advice={item} commit={item.commit}>
      {installed && (
        <>
          <dt>Installed</dt>
          <dd>
            <Sentence
              text={`The task is in the ${installed.kind} \`${installed.name}\`. An edit there is lost with the next install.`}
            />
          </dd>
        </>
      )}
      {fixCommand && (
        <>
          <dt>Patch</dt>
          <dd className="stack">
            <p>
              <Sentence text={whatItDoes} />
            </p>
            <Snippet text={fixCommand} label="The command that writes the patch" />
          </dd>
        </>
      )}
      {acceptance && (
        <>
          <dt>Or accept it</dt>
          <dd className="stack">
            <p>
              <Sentence text="With this in `.driftsift-accepted.yml`, gates pass over its noise. Drift in the task still fails them." />
            </p>
            <Snippet text={acceptance.trimEnd()} label="The entry that accepts this noise" />
          </dd>
        </>
      )}
    </AdviceView>
  );
}
