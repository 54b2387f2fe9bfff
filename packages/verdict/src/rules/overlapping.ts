import { subject } from "../evidence/about.ts";
import type { Case } from "../evidence/case.ts";
import { overtakenBy } from "../evidence/overtaken.ts";
import { code } from "../text/wording.ts";
import { type Ruling, rule, type Section } from "./rule.ts";

const overtaken = (sure: boolean) => (change: Case, otherwise: () => Ruling) => {
  const found = overtakenBy(change);
  if (found?.sure !== sure || otherwise().verdict !== "drift") return null;
  return { values: { task: found.write.task, playbook: found.write.playbook } };
};

const meanwhile = (task: string, playbook: string) =>
  `${code(task)}, in a run of ${code(playbook)} that started while this one was under way,`;

export const overlapping: Section = {
  title: "Another apply started during this run, and changed the target first",
  applies: ({ overtaking }) => overtaking !== null,
  rules: [
    rule({
      id: "overtaken",
      verdict: "intended",
      when: "It would be drift, but it found just what the other run left.",
      test: overtaken(true),
      reason: (values) =>
        `${meanwhile(values.task, values.playbook)} had already changed ${subject(values)}, and this run ${values.predicted ? "would change" : "changed"} it back.`,
    }),
    rule({
      id: "maybe-overtaken",
      verdict: "undecided",
      when: "It would be drift, and the output does not show whether it found what the other run left.",
      test: overtaken(false),
      reason: (values) =>
        `${meanwhile(values.task, values.playbook)} had already changed ${subject(values)}, which may be all that this run found.`,
    }),
  ],
};

export const isOvertaken = (ruleId: string) => overlapping.rules.some(({ id }) => id === ruleId);
