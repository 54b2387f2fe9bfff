import { Subject, subject } from "../evidence/about.ts";
import type { Case } from "../evidence/case.ts";
import { lastMatch } from "../evidence/recall.ts";
import { moment } from "../text/wording.ts";
import { matchIf, rule, type Section } from "./rule.ts";
import { lackOf, pending, remedyFor } from "./wording.ts";

const isFirstSight = ({ past, request }: Case) => !past?.sinceOk && request.kind !== "same";

export const neverMatched: Section = {
  title: "The host has never been seen to match the task",
  applies: (change) => !lastMatch(change),
  rules: [
    rule({
      id: "new-and-waiting",
      verdict: "intended",
      when: "An earlier check found it new, and it has not been applied since.",
      test: ({ past, stream, host }) =>
        past?.sinceOk?.verdict === "intended" && (stream.applies > 0 || host.stream.blank)
          ? { values: { since: past.sinceOk.since } }
          : null,
      reason: (values) => `The task is new to this host since ${moment(values.since)} UTC${pending(values)}.`,
    }),
    rule({
      id: "another-machine",
      verdict: "intended",
      when: "The gathered facts show another machine behind the name: a rebuilt host, or a new container.",
      test: ({ host: { stream } }) =>
        stream.blank && stream.replacedAt ? { values: { since: stream.replacedAt } } : null,
      reason: (values) =>
        `Another machine has had this name since ${moment(values.since)} UTC, as its facts show, and Ansible is setting up ${subject(values)}${pending(values)}.`,
    }),
    rule({
      id: "rebuilt-host",
      verdict: "intended",
      when: "The run was declared `fresh`, or the host was marked rebuilt.",
      test: ({ host }) => matchIf(host.stream.blank),
      reason: (values) => `The host was built anew, and Ansible is setting up ${subject(values)}${pending(values)}.`,
    }),
    rule({
      id: "first-run",
      verdict: "undecided",
      when: "It is the playbook's first run in this environment, so there is nothing to compare with.",
      test: ({ stream }) => matchIf(stream.runs === 1),
      reason: (values) =>
        `This is the playbook's first run here, so nothing says how Ansible last left ${subject(values)}; the next run will tell.`,
    }),
    rule({
      id: "new-host",
      verdict: "intended",
      when: "The host is new to the playbook.",
      test: (change) => matchIf(isFirstSight(change) && change.host.isNew),
      reason: (values) =>
        `The host is new to this playbook, and Ansible is setting up ${subject(values)}${pending(values)}.`,
    }),
    rule({
      id: "new-task-edited-file",
      verdict: "undecided",
      when: "The task is new, but its file is not as another task left it.",
      test(change) {
        const { unit, entry, clock } = change;
        const foundAnEdit =
          unit.text && entry?.edited === clock && entry.writes?.some(({ scope }) => scope === "whole");
        return matchIf(isFirstSight(change) && foundAnEdit);
      },
      reason: (values) => `The task is new, but ${subject(values)} is not as another task left it: look at the diff.`,
    }),
    rule({
      id: "new-task",
      verdict: "intended",
      when: "The task came into the playbook after the host's last run.",
      test(change) {
        const { known, stream, host, ranHereBefore } = change;
        const newInThisRun = known.first === stream.runs;
        const newToHost = !ranHereBefore && known.first > host.previous;
        return isFirstSight(change) && known.added && (newInThisRun || newToHost) ? { values: { newInThisRun } } : null;
      },
      reason: (values) =>
        `The task is new in the playbook${values.newInThisRun ? "" : " since this host's last run"}${pending(values)}.`,
    }),
    rule({
      id: "new-item",
      verdict: "intended",
      when: "The task has run on the host before, and this item of its loop is new.",
      test: (change) => matchIf(isFirstSight(change) && change.ranHereBefore),
      reason: (values) => `${Subject(values)} is new among the things that this task manages${pending(values)}.`,
    }),
    rule({
      id: "never-matched",
      verdict: "undecided",
      when: "Otherwise: it may have been edited, or never set up.",
      test: (change) => ({ values: { lack: lackOf(change) } }),
      reason(values) {
        const remedy = values.predicted ? "one apply would set the baseline" : remedyFor(values.lack);
        return `This host has never been seen to match the task, so ${subject(values)} may have been edited or never set up: ${remedy}.`;
      },
    }),
  ],
};
