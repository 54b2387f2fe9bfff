import { causeOf } from "../causes/index.ts";
import type { About } from "../evidence/about.ts";
import type { Case } from "../evidence/case.ts";
import type { Grounds, RulePage } from "../model.ts";
import { betweenChecks } from "./between-checks.ts";
import { neverMatched } from "./never-matched.ts";
import { noise, secondApply } from "./noise.ts";
import { overlapping } from "./overlapping.ts";
import type { Ruling, Section } from "./rule.ts";
import { silenceRules } from "./silenced.ts";
import { whatAProbeFound } from "./what-a-probe-found.ts";
import { whatItAsks } from "./what-it-asks.ts";
import { whatItFound } from "./what-it-found.ts";
import { whyItRan } from "./why-it-ran.ts";

/** The table in docs/verdicts.md. The first rule that matches gives the verdict, and the last matches everything. */
const table: readonly Section[] = [
  overlapping,
  whatAProbeFound,
  whyItRan,
  secondApply,
  betweenChecks,
  whatItFound,
  noise,
  neverMatched,
  whatItAsks,
];

export function judge(change: Case, from = 0): Ruling {
  const section = table[from];
  if (!section) throw new Error("No rule matched, though the last takes every change");
  let below: Ruling | undefined;
  const otherwise = () => (below ??= judge(change, from + 1));
  if (!section.applies(change)) return otherwise();
  for (const { id, verdict, test } of section.rules) {
    const match = test(change, otherwise);
    if (match) return { rule: id, verdict, ...match };
  }
  return otherwise();
}

const byId = new Map([...table.flatMap(({ rules }) => rules), ...silenceRules].map((rule) => [rule.id, rule]));

/** The sentence for a verdict, in today's words. */
export function reasonOf({ rule, cause, values }: Grounds): string {
  const source = cause ? causeOf(cause) : byId.get(rule);
  return source?.reason(values as About) ?? "A newer release of driftsift gave this verdict.";
}

export const rulePages: readonly RulePage[] = [
  ...table.flatMap(({ title, rules }) => rules.map(({ id, verdict, when }) => ({ id, section: title, verdict, when }))),
  ...silenceRules.map(({ id, when }) => ({ id, section: "The result reports ok", verdict: "silenced" as const, when })),
];
