import type { Case } from "../evidence/case.ts";
import { correctionHashes } from "../evidence/corrections.ts";
import { leftBy } from "../evidence/edited-fields.ts";
import { rested } from "../evidence/motion.ts";
import { retargeted, type Sighting } from "../evidence/sighting.ts";
import { sourceText } from "../identity/layout.ts";
import type { Ruling } from "../judge/ruling.ts";
import type { Verdict } from "../model.ts";
import { lineHash } from "../text/hash.ts";
import { deltaOf, linesOf } from "../text/lines.ts";
import { clip } from "../text/wording.ts";
import { nameOfLine } from "../units/asked.ts";
import { claimsOf, managesTree, recurses } from "../units/claims.ts";
import { deltaIn } from "../units/unit.ts";
import { entryFor, noteLines, noteWhole, noteWrite } from "./ledger.ts";
import type { UnitMemory, Write } from "./shapes.ts";
import { hoursOf } from "./shards.ts";
import { sideEffectsOf } from "./side-effects.ts";

/** The host matches the unit: it reported ok, or an apply has just made it so. */
function noteMatch(sighting: Sighting, memory: UnitMemory): void {
  const { unit, host, machine } = sighting;
  const moved = retargeted(sighting);
  const sameRequest = !moved && memory.asked === unit.asked?.lines;
  memory.matched = host.run;
  memory.clock = machine.clock;
  const left = leftBy(unit);
  if (left || (!sameRequest && memory.left)) memory.left = left;
  if (!sameRequest) {
    if (memory.own) memory.own = undefined;
    memory.asked = unit.asked?.lines;
  }
  memory.shape = unit.asked?.shape;
  if (unit.target) memory.address = unit.target.addresses[0];
  if (unit.wanted && unit.wanted !== memory.digest) {
    memory.digest = unit.wanted;
    memory.size = typeof unit.data.size === "number" ? unit.data.size : undefined;
    memory.shownDigest = unit.text && unit.text.afterDigest !== unit.wanted ? unit.text.afterDigest : undefined;
  } else if (!unit.wanted && (moved || unit.status === "changed")) memory.digest = undefined;
}

export function rememberOk(sighting: Sighting): UnitMemory {
  const { unit, entry, predicted } = sighting;
  const memory = sighting.past ?? {};
  if (entry && unit.module.family === "whole" && unit.wanted) noteWhole(entry, unit.wanted, undefined);
  if (memory.asked && unit.asked && memory.asked !== unit.asked.lines && !memory.unrest) {
    const { added } = deltaOf(linesOf(memory.asked), linesOf(unit.asked.lines));
    memory.loose = added.slice(0, 5).map(({ text }) => nameOfLine(text));
  } else if (memory.loose && !memory.unrest) memory.loose = undefined;
  noteMatch(sighting, memory);
  const line = unit.text && unit.module.name === "lineinfile" && unit.args?.state !== "absent" && unit.args?.line;
  if (typeof line === "string") memory.own = lineHash(line);
  memory.ok = 1;
  if (memory.unrest) memory.unrest = undefined;
  if (!predicted && (memory.returns || memory.restless)) {
    memory.returns = undefined;
    memory.restless = undefined;
  }
  if (memory.motions) memory.motions = some(memory.motions.flatMap(rested));
  if (memory.content) [memory.content] = rested(memory.content);
  return memory;
}

const some = <T>(list: T[]) => (list.length ? list : undefined);

/** What it corrects every time. A repair adds nothing to that, and nor does the first delivery of files. */
function usualCorrections({ unit, past }: Case, verdict: Verdict): string | undefined {
  if (verdict === "drift") return past?.unrest?.corrections;
  const delivers = unit.module.readsElsewhere && (past?.matched === undefined || verdict === "intended");
  return delivers ? undefined : correctionHashes(unit) || undefined;
}

export function rememberChange(change: Case, ruling: Ruling, fingerprint: string): UnitMemory {
  const { unit, request, predicted, host, context, known, modeGuessed } = change;
  const memory = change.past ?? {};
  const { unrest, motions = [], digest } = memory;
  const { verdict } = ruling;
  const compared = request.motions.length > 0 || unit.text !== null || unit.module.family !== "whole";
  const idle = motions.filter(({ mask }) => mask && !request.motions.some((motion) => motion.mask === mask));
  if (compared) memory.motions = some(request.motions.concat(idle.flatMap(rested)).slice(0, 60));
  // The lines are the better witness, where there are any.
  const volatile = request.inDiff
    ? request.motions.some((motion) => motion.volatile) || request.kind === "volatile"
    : undefined;
  memory.content = request.content ?? memory.content;
  if (request.content) request.content.volatile = volatile ?? request.content.volatile;
  if (digest && unit.wanted && digest !== unit.wanted && !unit.text)
    memory.recent = [...(memory.recent ?? []), digest].slice(-6);
  if (ruling.cause === "volatile-content" && (unrest?.changes ?? 0) >= 2) known.volatile = 1;
  if (ruling.cause === "unstable-order") known.shuffles = 1;

  const continues = unrest?.pending !== undefined && unrest.fingerprint === fingerprint;
  memory.unrest = {
    changes: (unrest?.changes ?? 0) + 1,
    applies: (unrest?.applies ?? 0) + (predicted ? 0 : 1),
    shown: (unrest?.shown ?? 0) + (compared ? 1 : 0),
    origin: unrest?.origin ?? verdict,
    run: host.run,
    verdict,
    pending: predicted ? "yes" : modeGuessed ? "maybe" : undefined,
    fingerprint,
    since: continues ? unrest.since : context.startedAt,
    before: memory.matched === undefined ? (continues ? unrest.before : unrest?.run) : undefined,
    wanted: unit.wanted ?? undefined,
    asked: predicted && memory.matched === undefined ? unit.asked?.lines : undefined,
    found: unit.found ?? unit.text?.beforeDigest,
    corrections: usualCorrections(change, verdict),
  };
  if (predicted) {
    memory.address ??= unit.target?.addresses[0];
    memory.shape ??= unit.asked?.shape;
    return memory;
  }
  memory.returns = verdict === "drift" ? (memory.returns ?? 0) + 1 : undefined;
  if (verdict !== "drift") memory.restless = 1;
  const metStray = change.rival?.write.stray === 1 && unit.module.family === "whole" && request.kind === "same";
  return rememberWrite(change, memory, verdict, metStray);
}

export function rememberWrite(sighting: Sighting, memory: UnitMemory, verdict: Verdict, metStray = false): UnitMemory {
  const { unit, machine, context, task, id, entry } = sighting;
  const { family } = unit.module;
  const hour = hoursOf(context.startedAt);
  const delta = deltaIn(unit);
  const attributesOnly = unit.found === unit.wanted && unit.found !== null;
  const scopes = { whole: attributesOnly ? "state" : "whole", edit: "lines", command: "opaque" } as const;
  const onPath = family === "other" && unit.target?.addresses[0]?.startsWith("file:");
  const write: Write = {
    by: id,
    clock: ++machine.clock,
    task: { name: clip(task.name, 120), playbook: context.playbook, source: sourceText(task) },
    verdict,
    scope:
      family === "whole" || family === "edit" || family === "command"
        ? scopes[family]
        : onPath
          ? delta
            ? "lines"
            : "opaque"
          : "state",
    tree: managesTree(unit) ? 1 : undefined,
    slot: unit.target?.slot ?? undefined,
    claims: claimsOf(unit),
    left: leftBy(unit),
  };
  if (entry && unit.text && delta) noteLines(entry, unit.text, delta, write.clock, family === "whole");
  else if (entry && (write.scope !== "state" || unit.data.state === "absent")) {
    noteWhole(entry, family === "whole" ? (unit.wanted ?? undefined) : undefined, undefined);
  }
  const addresses = unit.target?.addresses ?? (memory.address ? [memory.address] : []);
  for (const address of addresses) noteWrite(machine, address, entryFor(machine, address, hour), write);
  if (recurses(unit) || (family === "edit" && addresses.length === 0) || metStray) {
    machine.strays = [...(machine.strays ?? []).filter(({ by }) => by !== id), { ...write, stray: 1 as const }].slice(
      -4,
    );
  }
  for (const { address, effect } of sideEffectsOf(unit)) {
    const written = entryFor(machine, address, hour);
    if (effect !== "attributes") noteWhole(written, undefined, undefined);
    const removal = effect === "removal";
    noteWrite(machine, address, written, {
      ...write,
      scope: family === "command" ? "opaque" : "lines",
      claims: removal ? "state: absent" : "",
      tree: removal ? 1 : undefined,
      slot: family === "command" ? undefined : `option=${unit.target?.name}`,
    });
  }
  noteMatch(sighting, memory);
  if (delta && family !== "whole")
    memory.own = delta.added
      .slice(0, 20)
      .map(({ text }) => lineHash(text))
      .join("");
  return memory;
}
