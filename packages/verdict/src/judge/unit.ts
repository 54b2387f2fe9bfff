import { alwaysChanged } from "../causes/always-changed/rule.ts";
import { noiseIn } from "../causes/index.ts";
import { respelledOnly } from "../causes/module-mismatch/rule.ts";
import type { Case } from "../evidence/case.ts";
import { correctionsOf, touchesContent, unusualCorrections } from "../evidence/corrections.ts";
import { capitalised, commitSince, lastMatch, neverOk, subject } from "../evidence/sighting.ts";
import type { RunRef } from "../memory/shapes.ts";
import { fingerprintOf } from "../report/fingerprint.ts";
import { became, between, code, counted, moment } from "../text/wording.ts";
import { settles } from "../units/claims.ts";
import { commandOf } from "../units/commands.ts";
import { followsUpstream } from "../units/packages.ts";
import { deltaIn } from "../units/unit.ts";
import { byCircumstances, isDownload, isRolling, remedy } from "./circumstances.ts";
import { withoutBaseline } from "./first-sight.ts";
import { drift, intended, type Ruling, undecided } from "./ruling.ts";

/** The verdict on one changed unit, from its own evidence. */
export function judgeUnit(change: Case, taskRanHere: boolean): Ruling {
  const clean = lastMatch(change);
  const ruling = clean ? againstBaseline(change, clean) : withoutBaseline(change, taskRanHere);
  if (!change.context.repeat || ruling.verdict === "noise" || change.tampering) return ruling;
  return (
    noiseIn(change) ?? {
      verdict: "noise",
      cause: alwaysChanged.id,
      reason: "It changed again straight after an apply, and its output does not show why.",
    }
  );
}

function windowOf(change: Case, clean: RunRef, essence?: string): string {
  const unrest = change.past?.unrest;
  const sameEdit =
    unrest?.pending === "yes" &&
    unrest.verdict === "drift" &&
    unrest.fingerprint === fingerprintOf(change, { ...drift(""), essence });
  return between(clean.at, sameEdit ? unrest.since : change.context.startedAt);
}

function returning({ past }: Case): string {
  const returns = past?.returns ?? 0;
  return returns >= 2 ? `; it came back after each of the last ${returns} applies, so something else manages it` : "";
}

function againstBaseline(change: Case, clean: RunRef): Ruling {
  const { tampering, past, unit, entry } = change;
  const unrest = past?.unrest;
  const what = capitalised(subject(change));
  if (mayRepeatACheck(change) && (tampering || !noiseIn(change))) {
    return undecided(
      `${what} needs the same change as last time, which may have been a check: declare each run's mode.`,
    );
  }
  if (tampering && !respelledOnly(change)) {
    const { verb, detail, essence } = tampering;
    const reason = `${what} was ${verb} outside Ansible ${windowOf(change, clean, essence)}${detail ? `: ${detail}` : ""}${returning(change)}.`;
    return { ...drift(reason), essence };
  }

  const ruling = byRequest(change, clean);
  if (ruling.verdict === "drift") return ruling;
  // A check saw something that no apply has put right since, and this result cannot show that it went away.
  const seesHost = unit.found !== null || unit.text !== null || unit.diffs.fields.length > 0;
  if (unrest?.pending === "yes" && unrest.verdict === "drift" && !seesHost) {
    const reason = `${what} had drifted by ${moment(unrest.since)} UTC, and no apply has put it right since.`;
    return { ...drift(reason), fingerprint: unrest.fingerprint };
  }
  // No other task manages this file, so none would report an edit to the rest of it.
  const unreported = unit.module.family === "edit" && entry?.owner !== "*" && (entry?.edited ?? 0) > (past?.clock ?? 0);
  if (unreported && ruling.verdict !== "undecided") {
    return undecided(
      `This task's own change is ${ruling.verdict}, but other lines of ${subject(change)} changed outside Ansible ${windowOf(change, clean)}.`,
    );
  }
  return ruling;
}

/** Nothing told the last run's mode, and every host stands as it did then. */
function mayRepeatACheck({ unit, past, peers, request }: Case): boolean {
  const unrest = past?.unrest;
  if (unrest?.pending !== "maybe" || unrest.verdict === "drift" || unrest.verdict === "noise") return false;
  return (
    request.kind === "same" && (unit.found ?? unit.text?.beforeDigest) === unrest.found && peers.tally(unit).ok === 0
  );
}

function byRequest(change: Case, clean: RunRef): Ruling {
  const { request, unit, past, peers, known } = change;
  const { module } = unit;
  const what = capitalised(subject(change));
  const pending = change.predicted ? " (not applied yet)" : "";
  const noise = noiseIn(change);
  if (noise) return noise;
  if (request.kind === "new") return intended(`The playbook asks for something new${news(change)}${pending}.`);

  const { ok, changed } = peers.tally(unit);
  if (followsUpstream(unit)) {
    const alone = ok >= changed && !isRolling(change, clean);
    if (!alone)
      return intended(`The task follows the latest release, and ${subject(change)} had a newer one${pending}.`);
    return undecided(
      `${what} had a newer release on this host only, so it was downgraded here or sees another mirror.`,
    );
  }
  const correction = unusualCorrection(change, clean);
  if (correction) return correction;
  const hidden = module.readsElsewhere || /_NO_LOG_|^requirements: |\*{8}/m.test(unit.asked?.lines ?? "");
  if (request.kind !== "same" || hidden) return byCircumstances(change);

  const shown = deltaIn(unit)?.pairs[0] ?? unit.diffs.fields[0];
  const guarded = module.family === "command" && (unit.args?.creates || unit.args?.removes);
  const untried = change.predicted && !known.okInCheck && !settles(unit) && !guarded && !shown && ok === 0;
  if (untried)
    return undecided(
      `${what} would change, but this module has never reported ok under \`--check\`: an apply would tell.`,
    );
  if (neverOk(change) && !settles(unit) && !shown) {
    const count = counted((past?.unrest?.changes ?? 0) + 1, "run");
    return undecided(
      `It has changed in all ${count} with the same arguments, and has never reported ok: ${remedy(change)}.`,
    );
  }
  if (change.release && module.family === "path") {
    return undecided(
      `${what} needed setting again after ${code(change.release.task.name)} brought a new release, which may be that task's doing.`,
    );
  }
  const [detail, essence] = repairOf(change);
  const start = module.family === "command" ? "The host changed" : `${what} was changed`;
  return {
    ...drift(`${start} outside Ansible ${windowOf(change, clean, essence)}: ${detail}${returning(change)}.`),
    essence,
  };
}

/** For modules that list what they did: a line that no edit of the playbook accounts for. */
function unusualCorrection(change: Case, clean: RunRef): Ruling | null {
  const { unit, peers, context } = change;
  const content = unit.module.readsElsewhere ? correctionsOf(unit).filter(touchesContent) : [];
  const [line] = [...unusualCorrections(change), ...content];
  if (line === undefined) return null;
  const { ok, changed } = peers.tally(unit);
  const alone = peers.askingFor(line) * 2 <= ok + changed && !isRolling(change, clean);
  if (!alone && (commitSince(clean, context) !== "same" || isDownload(unit))) return null;
  const why = alone ? "that most hosts do not need" : "that is not its usual one, at the same commit";
  return { ...drift(`${capitalised(subject(change))} needed a correction ${why}: ${code(line)}.`), essence: line };
}

function repairOf({ unit }: Case): [detail: string, essence: string | undefined] {
  const pair = deltaIn(unit)?.pairs[0];
  const [field] = unit.diffs.fields;
  if (pair?.before && pair.after) return [became(pair.after.text, pair.before.text), `+${pair.before.text}`];
  if (pair?.before) return [`it gained ${code(pair.before.text)}`, `+${pair.before.text}`];
  if (pair?.after) return [`it lost ${code(pair.after.text)}`, `-${pair.after.text}`];
  if (field) {
    const detail = `its ${code(field.name)} went from ${code(field.after ?? "unset")} to ${code(field.before ?? "unset")}`;
    return [detail, detail];
  }
  const command = unit.module.family === "command" ? commandOf(unit.data, unit.args) : null;
  if (command) return [`${code(command)} is guarded and unchanged, yet it had work to do again`, undefined];
  return ["the task asks for the same as when the host last matched it, and still had to change it", undefined];
}

function news(change: Case): string {
  const { request, unit } = change;
  const [first] = request.news;
  const [field] = unit.diffs.fields;
  const place = unit.target ? ` in ${subject(change)}` : "";
  if (first?.before && first.after)
    return `${request.inDiff ? place : ""}: ${became(first.before.text, first.after.text)}`;
  if (first)
    return `${request.inDiff ? place : ""}: ${code((first.after ?? first.before)?.text ?? "")} is ${first.after ? "added" : "dropped"}`;
  if (field) return `${place}: its ${code(field.name)} is now ${code(field.after ?? "unset")}`;
  return `${place}: ${unit.module.name === "git" ? "the revision that it follows has moved" : "the checksum that it wants has moved"}`;
}
