import { noiseIn } from "../causes/index.ts";
import type { Case } from "../evidence/case.ts";
import { capitalised, commitSince, lastSighting, subject } from "../evidence/sighting.ts";
import { eventsSince } from "../memory/ledger.ts";
import { lineHash } from "../text/hash.ts";
import { between, code, moment } from "../text/wording.ts";
import { deltaIn } from "../units/unit.ts";
import { remedy } from "./circumstances.ts";
import { drift, intended, type Ruling, undecided } from "./ruling.ts";

/** For a unit that the host has never been seen to match. */
export function withoutBaseline(change: Case, taskRanHere: boolean): Ruling {
  const { past, unit, host, known, stream, predicted, entry, machine, request } = change;
  const unrest = past?.unrest;
  const what = subject(change);
  const pending = predicted ? " (not applied yet)" : "";
  const moved = unrest && movedBetweenChecks(change);
  if (moved) return moved;
  const noise = noiseIn(change);
  if (noise) return noise;

  if (unrest?.verdict === "intended" && (stream.applies > 0 || host.stream.blank)) {
    return intended(`The task is new to this host since ${moment(unrest.since)} UTC${pending}.`);
  }
  if (host.stream.blank) return intended(`The host was built anew, and Ansible is setting up ${what}${pending}.`);
  if (stream.runs === 1) {
    return undecided(
      `This is the playbook's first run here, so nothing says how Ansible last left ${what}; the next run will tell.`,
    );
  }
  if (!unrest && request.kind !== "same") {
    if (host.isNew) return intended(`The host is new to this playbook, and Ansible is setting up ${what}${pending}.`);
    if (unit.text && entry?.edited === machine.clock && entry.writes?.some(({ scope }) => scope === "whole")) {
      return undecided(`The task is new, but ${what} is not as another task left it: look at the diff.`);
    }
    if (known.added && known.first === stream.runs) return intended(`The task is new in the playbook${pending}.`);
    if (taskRanHere) return intended(`${capitalised(what)} is new among the things that this task manages${pending}.`);
    if (known.added && known.first > host.previous) {
      return intended(`The task is new in the playbook since this host's last run${pending}.`);
    }
  }
  const advice = predicted ? "one apply would set the baseline" : remedy(change);
  return undecided(
    `This host has never been seen to match the task, so ${what} may have been edited or never set up: ${advice}.`,
  );
}

/** With no apply to go by, a file that differs from one check to the next was still changed by someone. */
function movedBetweenChecks(change: Case): Ruling | null {
  const { unit, past, entry, context, request } = change;
  const unrest = past?.unrest;
  const found = unit.found ?? unit.text?.beforeDigest;
  const last = lastSighting(change);
  if (!unrest || !last) return null;
  if (found && unrest.found && found !== unrest.found && found !== unrest.wanted && !entry?.writes?.length) {
    const window = between(last.at, context.startedAt);
    const what = capitalised(subject(change));
    if (request.kind === "volatile" || request.kind === "reordered") return null;
    // No apply would have taken out a line that the task still asks for.
    const went = eventsSince(entry, "went", 0);
    const lost = deltaIn(unit)?.added.find(({ text }) => went.has(lineHash(text)));
    if (lost)
      return {
        ...drift(`${what} was edited outside Ansible ${window}: it lost ${code(lost.text)}.`),
        essence: `-${lost.text}`,
        clean: last,
      };
    if (unit.module.family === "edit" || (commitSince(last, context) !== "same" && unit.wanted !== unrest.wanted)) {
      return undecided(`${what} changed ${window}, by hand or by an apply that was not uploaded.`);
    }
    return {
      ...drift(`${what} changed ${window}, and no apply was uploaded in between.`),
      essence: found,
      clean: last,
    };
  }
  if (unrest.verdict !== "drift") return null;
  const reason = `${capitalised(subject(change))} is still as it was found changed on ${moment(unrest.since)} UTC.`;
  return { ...drift(reason), fingerprint: unrest.fingerprint, clean: change.host.memory.runs[unrest.before ?? -1] };
}
