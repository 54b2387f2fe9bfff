import { noiseIn } from "../causes/index.ts";
import { Subject, subject } from "../evidence/about.ts";
import { besideTheUsual } from "../evidence/beside-noise.ts";
import type { Case } from "../evidence/case.ts";
import { contentDifference } from "../evidence/differences.ts";
import { sourceEdited } from "../evidence/edited-source.ts";
import { overridden } from "../evidence/override.ts";
import { lastMatch, lookedAt } from "../evidence/recall.ts";
import { nothingButRespelled, respelledOnly } from "../evidence/respelling.ts";
import type { Difference } from "../model.ts";
import { contentFound } from "../observe/unit.ts";
import { between, code, moment, someOf } from "../text/wording.ts";
import { matchIf, rule, type Section } from "./rule.ts";
import { during, outsideAnsible, remedyFor, whatDiffers } from "./wording.ts";

/** Nothing told the last run's mode, and every host stands as it did then. */
function mayRepeatACheck({ unit, past, peers, request }: Case): boolean {
  const last = past?.sinceOk;
  if (last?.pending !== "maybe" || last.verdict === "drift" || last.verdict === "noise") return false;
  return request.kind === "same" && contentFound(unit) === last.found && peers.tally(unit).ok === 0;
}

const leftBy = ({ at, variables }: { at: string; variables: readonly string[] }) =>
  `${moment(at)} UTC${variables.length ? `, which had ${code(`-e ${someOf(variables)}`)}` : ""}`;

export const whatItFound: Section = {
  title: "What the task found, against what Ansible left",
  applies: (change) => lastMatch(change) !== undefined,
  rules: [
    rule({
      id: "mode-not-declared",
      verdict: "undecided",
      when: "It needs the same change as last time on every host, and nothing tells whether that run was only a check.",
      test: (change) => matchIf(mayRepeatACheck(change) && (change.tampering || !noiseIn(change))),
      reason: (values) =>
        `${Subject(values)} needs the same change as last time, which may have been a check: declare each run's mode.`,
    }),
    rule({
      id: "not-as-left",
      verdict: "drift",
      when: "It found something else than Ansible left, and no other task wrote that. This holds beside a rollout or a time stamp too.",
      test(change) {
        const { tampering } = change;
        if (!tampering || respelledOnly(change)) return null;
        return { values: { doubt: tampering.doubt }, differences: tampering.differences };
      },
      reason(values) {
        if (values.doubt === "mixed-with-rollout")
          return outsideAnsible(values, "its content is not what Ansible left");
        const doubt = values.doubt ? ", by hand or by an apply that was not uploaded" : "";
        return outsideAnsible(values, whatDiffers(values) + doubt);
      },
    }),
    rule({
      id: "unusual-difference",
      verdict: "drift",
      when: "The task shows some differences in every run, and now shows another: a third mode in a conflict, one more option of a container.",
      test(change) {
        const differences = besideTheUsual(change);
        return differences.length ? { values: {}, differences } : null;
      },
      reason: (values) => outsideAnsible(values),
    }),
    rule({
      id: "override",
      verdict: "drift",
      when: "An apply gave this host something that git does not ask for, as `-e` with `--limit` does, and the host still has it.",
      test(change) {
        const found = overridden(change);
        return found?.sure
          ? { values: { at: found.at, variables: found.variables }, differences: found.differences }
          : null;
      },
      reason: (values) =>
        `${Subject(values)} differs from git since the apply of ${leftBy(values)}: ${whatDiffers(values)}.`,
    }),
    rule({
      id: "override-or-rollback",
      verdict: "undecided",
      when: "It asks to take back what an apply brought without a new commit, and nothing shows which of the two git holds.",
      test(change) {
        const found = overridden(change);
        const noCommit = !change.context.commit;
        return (
          found && { values: { at: found.at, variables: found.variables, noCommit }, differences: found.differences }
        );
      },
      reason: (values) =>
        `The task takes back what the apply of ${leftBy(values)} put in ${subject(values)}, so that was an override, or this is a rollback${values.noCommit ? `: ${remedyFor("commits")}` : ""}.`,
    }),
    rule({
      id: "source-edited",
      verdict: "drift",
      when: "It builds its file from others on the host, such as fragments. They have changed on this host, and no task changed them.",
      test(change) {
        const source = sourceEdited(change);
        if (!source) return null;
        const lines = change.request.news.map(
          ({ before, after }): Difference => ({
            aspect: "line",
            expected: before?.text ?? null,
            found: after?.text ?? null,
          }),
        );
        const differences = change.request.inDiff
          ? lines
          : [contentDifference(change.past?.digest ?? null, change.unit.wanted ?? "")];
        return { values: { source }, differences };
      },
      reason: (values) =>
        `${code(values.source)}, from which ${subject(values)} is made, was edited outside Ansible ${during(values)}: ${whatDiffers(values)}.`,
    }),
    rule({
      id: "not-put-right",
      verdict: "drift",
      when: "A check found drift, no apply has followed, and this result does not show what the host holds.",
      test({ unit, past }, otherwise) {
        const last = past?.sinceOk;
        const showsHost = unit.found !== null || unit.text !== null || unit.diffs.fields.length > 0;
        if (last?.pending !== "yes" || last.verdict !== "drift" || showsHost || otherwise().verdict === "drift")
          return null;
        return { values: { since: last.since }, asSeenBefore: true };
      },
      reason: (values) =>
        `${Subject(values)} had drifted by ${moment(values.since)} UTC, and no apply has put it right since.`,
    }),
    rule({
      id: "other-lines-edited",
      verdict: "undecided",
      when: "It is the only task that manages lines of this file, and other lines were edited. No task would report those.",
      test(change, otherwise) {
        const { unit, entry, past } = change;
        const clean = lastMatch(change);
        const edited =
          unit.module.kind === "lines" && entry?.owner !== "*" && (entry?.edited ?? 0) > (past?.clock ?? 0);
        if (!clean || !edited || change.writes.some(({ scope }) => scope === "opaque")) return null;
        if (nothingButRespelled(change)) return null;
        const own = otherwise().verdict;
        return own === "drift" || own === "undecided"
          ? null
          : { values: { own, from: clean.at, to: lookedAt(change) } };
      },
      reason: (values) =>
        `This task's own change is ${values.own}, but other lines of ${subject(values)} changed outside Ansible ${between(values.from, values.to)}.`,
    }),
  ],
};
