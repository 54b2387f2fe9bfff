import alwaysChanged, { unexplained } from "../causes/always-changed/cause.ts";
import { noiseIn } from "../causes/index.ts";
import { rule, type Section } from "./rule.ts";

/** The cause gives the sentence. */
const byItsCause = () => "";

export const secondApply: Section = {
  title: "The apply directly follows another, as in `driftsift idempotence`",
  applies: ({ context, tampering }) => context.repeat === true && !tampering,
  rules: [
    rule({
      id: "second-apply",
      verdict: "noise",
      when: "Nothing was touched in between, so whatever changes again is noise.",
      test: (change) => noiseIn(change) ?? { cause: alwaysChanged.id, values: unexplained(change, null) },
      reason: byItsCause,
    }),
  ],
};

export const noise: Section = {
  title: "Nothing shows an outside edit",
  applies: () => true,
  rules: [
    rule({
      id: "known-noise",
      verdict: "noise",
      when: "It fits one of the causes of noise, such as a time stamp in a template or a command without a guard.",
      test: noiseIn,
      reason: byItsCause,
    }),
  ],
};
