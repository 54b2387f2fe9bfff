// The parts that several rules' sentences share.
import { type About, Subject } from "../evidence/about.ts";
import { type Recalled, wouldGainFromDiff } from "../evidence/recall.ts";
import type { Difference } from "../model.ts";
import { became, between, code, counted } from "../text/wording.ts";

export const pending = ({ predicted }: About) => (predicted ? " (not applied yet)" : "");

export const during = ({ window }: About) => (window ? between(window.from, window.to) : "since the last run");

/** Once may be bad luck. */
const returnsOfAnotherManager = 2;

export const returning = ({ returns = 0 }: About) =>
  returns >= returnsOfAnotherManager
    ? `; it came back after each of the last ${returns} applies, so something else manages it`
    : "";

const remedies = {
  "no-log": "`no_log`, or a limit on a result's size, hides the evidence",
  arguments: "its arguments would tell (`ANSIBLE_INJECT_INVOCATION=1`)",
  commits: "more runs, with their commits declared, would tell",
  diff: "`--diff` or more runs would tell",
  runs: "more runs would tell",
};

/** What would let the output decide. It is never what the run already had. */
export type Lack = keyof typeof remedies;
export const remedyFor = (lack: Lack) => remedies[lack];

export function lackOf(recalled: Recalled): Lack {
  const { unit, context } = recalled;
  if (unit.data.censored) return context.commit ? "no-log" : "commits";
  if (!unit.args && !unit.asked) return "arguments";
  if (wouldGainFromDiff(recalled)) return "diff";
  return context.commit ? "runs" : "commits";
}

function lineClause({ expected, found }: Difference): string {
  if (found === null)
    return expected === null ? "a line that this task had written is gone" : `it lost ${code(expected)}`;
  if (expected === null) return `it gained ${code(found)}`;
  return expected === found ? `it holds ${code(found)}, which Ansible did not write` : became(expected, found);
}

const shortRevision = (revision: string | null) => code(revision?.slice(0, 10) ?? "");

/** Null where the sentence's verb says it all. */
function clauseOf(difference: Difference): string | null {
  const { aspect, name, expected, found } = difference;
  switch (aspect) {
    case "line":
      return lineClause(difference);
    case "field":
      return `its ${code(name ?? "")} went from ${code(expected ?? "unset")} to ${code(found ?? "unset")}`;
    case "existence":
      return name ? `${code(name)} had been removed` : null;
    case "content":
      return "its checksum is not the one that Ansible left";
    case "order":
      return "its lines or line endings are arranged differently";
    case "revision":
      return `the checkout is at ${shortRevision(found)}, not ${shortRevision(expected)}`;
    case "local-changes":
      return "the checkout has local modifications";
    case "step":
      return `it needed ${code(found ?? "")}`;
    case "running":
    case "unknown":
      return null;
  }
}

/** For something new, which never was as the task wants it: "its `mode` is `0666`, not `0644`". */
export const howItStands = ({ facts = [] }: About) =>
  facts
    .filter(({ aspect }) => aspect === "field")
    .map(
      ({ name, expected, found }) =>
        `its ${code(name ?? "")} is ${code(found ?? "unset")}, not ${code(expected ?? "unset")}`,
    )
    .join(", and ");

/** "`a` became `b`, and its `mode` went from `0644` to `0666`, with 3 more differences". Empty if no fact says more than the verb. */
export function whatDiffers({ facts = [], factCount = 0 }: About): string {
  const [gained, lost] = facts;
  const oneReplacesOther =
    factCount === 2 &&
    gained?.aspect === "line" &&
    lost?.aspect === "line" &&
    gained.expected === null &&
    lost.found === null;
  if (oneReplacesOther) return became(lost.expected ?? "", gained.found ?? "");
  const clauses = facts.flatMap((fact) => clauseOf(fact) ?? []).join(", and ");
  const more = factCount - facts.length;
  return more > 0 ? `${clauses}, with ${counted(more, "more difference")}` : clauses;
}

function verbFor(difference: Difference | undefined): string {
  if (difference?.aspect === "existence" && !difference.name)
    return difference.found === "absent" ? "removed" : "removed or emptied";
  if (difference?.name === "state" && difference.expected === "absent") return "created";
  if (difference?.aspect === "running") return "stopped";
  return /^(line|content|order|local-changes)$/.test(difference?.aspect ?? "") ? "edited" : "changed";
}

/** "`/etc/motd` was edited outside Ansible between … and …: `a` became `b`." */
export function outsideAnsible(about: About, detail = whatDiffers(about)): string {
  const what = `${Subject(about)} was ${verbFor(about.facts?.[0])} outside Ansible ${during(about)}`;
  return `${what}${detail ? `: ${detail}` : ""}${returning(about)}.`;
}
