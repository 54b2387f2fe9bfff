import { type About, quoted, Subject, subject } from "../evidence/about.ts";
import type { Case } from "../evidence/case.ts";
import { stepDifference } from "../evidence/differences.ts";
import { commitSince, isRolling, lastMatch, neverAtRest, neverOk, neverOkInCheck } from "../evidence/recall.ts";
import { ofContent, stepsOf, unusualSteps } from "../evidence/steps.ts";
import type { RunRef } from "../memory/shapes.ts";
import { hidesValues } from "../modules/asked.ts";
import { deltaIn, readsElsewhere, settles, type Unit } from "../observe/unit.ts";
import { became, code, counted } from "../text/wording.ts";
import { eitherMoved, hostMoved, hostsSpared, isDownload, unclear, wasInOrder } from "./circumstances.ts";
import { type Match, matchIf, rule, type Section } from "./rule.ts";
import { during, lackOf, outsideAnsible, pending, remedyFor, returning, whatDiffers } from "./wording.ts";

type News =
  | { readonly kind: "line" | "argument"; readonly before: string | null; readonly after: string | null }
  | { readonly kind: "field"; readonly name: string; readonly after: string | null }
  | { readonly kind: "checksum" | "revision" };

function newsOf({ request, unit }: Case): News {
  const [first] = request.news;
  const [field] = unit.diffs.fields;
  if (first) {
    const [before, after] = [first.before && quoted(first.before.text), first.after && quoted(first.after.text)];
    return { kind: request.inDiff ? "line" : "argument", before, after };
  }
  if (field) return { kind: "field", name: field.name, after: field.after && quoted(field.after) };
  return { kind: unit.wanted && unit.module.kind !== "whole-file" ? "revision" : "checksum" };
}

function describeNews(news: About & News): string {
  switch (news.kind) {
    case "checksum":
      return "the checksum that it wants has moved";
    case "revision":
      return "the revision that it follows has moved";
    case "field":
      return `its ${code(news.name)} is now ${code(news.after ?? "unset")}`;
    default:
      if (news.before === null) return `${code(news.after ?? "")} is added`;
      return news.after === null ? `${code(news.before)} is dropped` : became(news.before, news.after);
  }
}

/** Every rule here has a baseline to hold the change against. */
const sinceMatch =
  <Values extends object>(test: (change: Case, clean: RunRef) => Match<Values> | null) =>
  (change: Case) => {
    const clean = lastMatch(change);
    return clean ? test(change, clean) : null;
  };

/** Its arguments are missing, or only name what it brings, or have been masked. */
const requestIsHidden = ({ request, unit }: Case) =>
  request.kind !== "same" || readsElsewhere(unit) || hidesValues(unit.asked?.lines ?? "");

const showsWhatDiffered = (unit: Unit) => Boolean(deltaIn(unit)?.pairs.length || unit.diffs.fields.length);

const followsUpstream = ({ unit, peers }: Case) => unit.module.followsUpstream(unit, peers.tally(unit).ok === 0);

/** A module that has never been ok under --check has not shown that it can be. */
function mayMispredict(change: Case): boolean {
  const { unit, predicted, peers } = change;
  if (!predicted || !neverOkInCheck(change) || unit.module.isGuarded(unit)) return false;
  if (!settles(unit)) return true;
  if (unit.module.comparesExactly(unit)) return false;
  // One that is known to compare is doubted only where every host agrees, and no file's lines bear it out.
  const { kind } = unit.module;
  return peers.tally(unit).changed > 1 && (kind === "other" || (kind === "whole-file" && !showsWhatDiffered(unit)));
}

export const whatItAsks: Section = {
  title: "What the task asks for, against when the host last matched it",
  applies: () => true,
  rules: [
    rule({
      id: "new-request",
      verdict: "intended",
      when: "It asks for something new: other content, arguments or revision. Under `--check` it stays so until an apply.",
      test: (change) => (change.request.kind === "new" ? { values: newsOf(change) } : null),
      reason(values) {
        const place = values.target && values.kind !== "argument" ? ` in ${subject(values)}` : "";
        return `The playbook asks for something new${place}: ${describeNews(values)}${pending(values)}.`;
      },
    }),
    rule({
      id: "edited-task",
      verdict: "intended",
      when: "It does not show what it asks for, but the plugin recorded that the task was edited since.",
      test: sinceMatch((change, clean) => matchIf(requestIsHidden(change) && (change.known.editedAt ?? "") > clean.at)),
      reason: (values) =>
        `The task's arguments were edited in the playbook since the host last matched it${pending(values)}.`,
    }),
    rule({
      id: "upkeep",
      verdict: "intended",
      when: "It removed what nothing needs any more, as `autoremove` does.",
      test: ({ unit }) => matchIf(unit.module.kind !== "commands" && unit.module.isUpkeep(unit)),
      reason: (values) =>
        `The task clears away what is no longer needed, and this time there was something${pending(values)}.`,
    }),
    rule({
      id: "release-on-one-host",
      verdict: "undecided",
      when: "It follows the latest release, as with `state: latest`, and most other hosts had nothing to fetch.",
      test: sinceMatch((change, clean) => {
        const { unit, peers } = change;
        const { ok, changed } = peers.tally(unit);
        return matchIf(followsUpstream(change) && ok >= changed && !isRolling(change, clean));
      }),
      reason: (values) =>
        `${Subject(values)} had a newer release on this host only, so it was downgraded here or sees another mirror.`,
    }),
    rule({
      id: "new-release",
      verdict: "intended",
      when: "It follows the latest release, and there was a newer one.",
      test: (change) => matchIf(followsUpstream(change)),
      reason: (values) =>
        `The task follows the latest release, and ${subject(values)} had a newer one${pending(values)}.`,
    }),
    rule<{ alone: boolean }>({
      id: "unusual-step",
      verdict: "drift",
      when: "The module lists what it did, such as the lines sent to a switch. Most hosts did not need one of them, or it is new at the same commit.",
      test: sinceMatch((change, clean) => {
        const { unit, peers, context } = change;
        const restored = readsElsewhere(unit) ? stepsOf(unit).filter(ofContent) : [];
        const lines = [...new Set([...unusualSteps(change), ...restored].map(({ text }) => text))];
        const [first] = lines;
        if (first === undefined) return null;
        const { ok, changed } = peers.tally(unit);
        const alone = peers.askingFor(first) * 2 <= ok + changed && !isRolling(change, clean);
        const sameSource = commitSince(clean, context) === "same" && !isDownload(unit);
        return alone || sameSource ? { values: { alone }, differences: lines.map(stepDifference) } : null;
      }),
      reason(values) {
        const why = values.alone ? "that most hosts do not need" : "that is not its usual one, at the same commit";
        return `${Subject(values)} needed a correction ${why}: ${code(values.facts?.[0]?.found ?? "")}.`;
      },
    }),
    rule({
      id: "never-ok-in-check",
      verdict: "undecided",
      when: "It predicts a change on every host, and has never been ok under `--check`. If the next apply has nothing to do, it is noise from then on.",
      test: (change) => matchIf(mayMispredict(change)),
      reason: (values) =>
        `${Subject(values)} would change, but the task has never reported ok under \`--check\`: an apply would tell.`,
    }),
    rule({
      id: "was-in-order",
      verdict: "drift",
      when: "It does not show what it asks for, but it was ok at the same commit, or still is on most other hosts.",
      test: sinceMatch((change, clean) =>
        requestIsHidden(change) && !neverOk(change) ? hostMoved(change, clean, hostsSpared(change)) : null,
      ),
      reason: wasInOrder,
    }),
    rule({
      id: "request-not-shown",
      verdict: "undecided",
      when: "It does not show what it asks for, so the host or the request may have moved.",
      test: sinceMatch((change, clean) => (requestIsHidden(change) ? unclear(change, clean) : null)),
      reason: eitherMoved,
    }),
    rule({
      id: "never-ok",
      verdict: "undecided",
      when: "It has changed on every host in every run so far. A module that has never been seen at rest shows no outside edit.",
      test(change) {
        const { unit, past } = change;
        const saysNothing = neverOk(change) && !settles(unit) && !showsWhatDiffered(unit);
        if (!saysNothing && !neverAtRest(change)) return null;
        return { values: { runs: (past?.sinceOk?.changes ?? 0) + 1, lack: lackOf(change) } };
      },
      reason: ({ runs, lack }) =>
        `It has changed in all ${counted(runs, "run")} with the same arguments, and has never reported ok: ${remedyFor(lack)}.`,
    }),
    rule({
      id: "after-new-release",
      verdict: "undecided",
      when: "A file needed setting again after another task put a new release over its folder.",
      test: ({ release, unit }) =>
        release && unit.module.kind !== "other" ? { values: { task: release.task.name } } : null,
      reason: (values) =>
        `${Subject(values)} needed setting again after ${code(values.task)} brought a new release, which may be that task's doing.`,
    }),
    rule({
      id: "same-request",
      verdict: "drift",
      when: "Otherwise: it asks for the same as before, and still had to change the host.",
      test({ unit }) {
        const command = unit.module.commandLine(unit);
        return { values: { command: command && quoted(command), shows: showsWhatDiffered(unit) } };
      },
      reason(values) {
        const { command, shows } = values;
        if (command)
          return `The host changed outside Ansible ${during(values)}: ${code(command)} is guarded and unchanged, yet it had work to do again${returning(values)}.`;
        const unseen = "the task asks for the same as when the host last matched it, and still had to change it";
        return outsideAnsible(values, (shows && whatDiffers(values)) || unseen);
      },
    }),
  ],
};
