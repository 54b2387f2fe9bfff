import { type Case, caseOf } from "../evidence/case.ts";
import { Peers } from "../evidence/peers.ts";
import { lastMatch, type Sighting } from "../evidence/sighting.ts";
import type { RunTask, Step } from "../identity/layout.ts";
import { placeUnits } from "../identity/units.ts";
import { entryFor, noteFound } from "../memory/ledger.ts";
import { rememberChange, rememberOk, rememberWrite } from "../memory/remember.ts";
import type { TaskMemory, UnitMemory } from "../memory/shapes.ts";
import { hoursOf, machineOf, type Shards } from "../memory/shards.ts";
import { type Change, type Observation, type RunContext, type UnitEvidence, verdicts } from "../model.ts";
import { evidenceOf } from "../report/evidence.ts";
import { combined, fingerprintOf } from "../report/fingerprint.ts";
import type { NoiseTally } from "../report/noise.ts";
import { lineHash } from "../text/hash.ts";
import { managesTree } from "../units/claims.ts";
import type { Unit } from "../units/unit.ts";
import { type Footprint, isOccasion, mayFollow, type Trail, triggerOf, whenOccasional } from "./follow-up.ts";
import type { RunMode } from "./mode.ts";
import type { Ruling } from "./ruling.ts";
import { silencedWrite } from "./silence.ts";
import { couldTrigger } from "./triggers.ts";
import { judgeUnit } from "./unit.ts";

/** One task's state while a run is judged. */
export interface TaskInRun {
  readonly known: TaskMemory;
  readonly peers: Peers;
  readonly noise: NoiseTally;
  readonly couldTrigger: (other: RunTask) => boolean;
  /** Hosts on which it had run before. */
  readonly familiar: Set<string>;
}

interface JudgedUnit extends Pick<Change, "predicted" | "window" | "returns"> {
  readonly ruling: Ruling;
  readonly fingerprint: string;
  readonly evidence: UnitEvidence;
}

const mostUnitsShown = 200;
const severity = ({ ruling }: JudgedUnit) => verdicts.indexOf(ruling.verdict);

/** Judges a run's results one after another, moving memory as each does. */
export class ResultJudge {
  readonly changes: Change[] = [];
  readonly silenced: Observation[] = [];
  readonly trails = new Map<string, Trail>();
  readonly tasks = new Map<RunTask, TaskInRun>();
  /** Changes to something that the host had never matched. */
  readonly unprecedented = new Set<Step>();
  readonly #shards: Shards;
  readonly #context: RunContext;
  readonly #mode: RunMode;
  readonly #hour: number;
  readonly #playbook: string;

  constructor(shards: Shards, context: RunContext, mode: RunMode, known: ReadonlyMap<RunTask, TaskMemory>) {
    this.#shards = shards;
    this.#context = context;
    this.#mode = mode;
    this.#hour = hoursOf(context.startedAt);
    this.#playbook = lineHash(context.playbook);
    for (const [task, memory] of known) this.tasks.set(task, this.#prepare(task, memory));
  }

  #prepare(task: RunTask, known: TaskMemory): TaskInRun {
    const byHost = new Map<string, Unit[]>();
    const familiar = new Set<string>();
    for (const { result, units } of task.steps) {
      const all = byHost.get(result.host);
      if (all) for (const unit of units) all.push(unit);
      else byHost.set(result.host, [...units]);
    }
    const looksOnly = task.module.family === "stateless" || task.module.family === "probe";
    for (const [name, units] of byHost) {
      const { tasks } = this.#shards.host(name).stream;
      const table = tasks[known.key];
      if (table) familiar.add(name);
      if (!units.some(({ status }) => status === "changed" || (status === "ok" && (table || !looksOnly)))) continue;
      tasks[known.key] = table ?? {};
      placeUnits(units, tasks[known.key] ?? {}, this.#mode.mode === "check");
    }
    const noise = { hosts: new Set<string>(), handlers: new Map(), silenced: false };
    return { known, peers: new Peers(task), noise, couldTrigger: couldTrigger(task), familiar };
  }

  judge(step: Step): void {
    const task = this.tasks.get(step.task);
    if (!task || step.result.status === "unreachable") return;
    const { host, status } = step.result;
    let trail = this.trails.get(host);
    if (!trail) {
      trail = { changes: [], recent: [], eventful: false, reached: new Map() };
      this.trails.set(host, trail);
    }
    if (mayFollow(task.known)) trail.reached.set(step, trail.changes.length);
    const table = this.#shards.host(host).stream.tasks[task.known.key];
    const judged: JudgedUnit[] = [];
    const silenced: UnitEvidence[] = [];
    let trigger: Footprint | undefined;
    const findTrigger = () => (trigger ??= triggerOf(step, task.known, trail, task.couldTrigger));
    for (const unit of step.units) {
      const { slot } = unit;
      if (!slot || !table || (unit.status !== "ok" && unit.status !== "changed")) continue;
      const sighting = this.#sight(step, task, unit, slot, table[slot]);
      if (unit.status === "ok") {
        const reason = silencedWrite(sighting, step);
        if (reason) silenced.push(evidenceOf(sighting, null, reason));
        table[slot] = reason ? afterSilence(sighting) : rememberOk(sighting);
        continue;
      }
      const change = caseOf(sighting);
      if (!lastMatch(change)) this.unprecedented.add(step);
      const ruling = whenOccasional(change, judgeUnit(change, task.familiar.has(host)), trail, findTrigger);
      const one = summarise(change, ruling);
      judged.push(one);
      if (ruling.cause && status === "changed") {
        task.noise.hosts.add(host);
        task.noise.example ??= { change, cause: ruling.cause, reason: ruling.reason };
      }
      table[slot] = rememberChange(change, ruling, one.fingerprint);
    }

    const { position } = step;
    const taskKey = task.known.key;
    if (silenced[0] && status === "ok") {
      task.noise.silenced = true;
      const units = silenced.slice(0, mostUnitsShown);
      this.silenced.push({ position, host, taskKey, reason: silenced[0].reason, fingerprint: "silenced", units });
    }
    const [worst] = status === "changed" ? judged.sort((a, b) => severity(a) - severity(b)) : [];
    if (worst) {
      const { verdict, cause, reason } = worst.ruling;
      const source = verdict === "follow-up" ? findTrigger() : undefined;
      this.changes.push({
        position,
        host,
        taskKey,
        predicted: worst.predicted,
        window: worst.window,
        returns: worst.returns,
        verdict,
        cause,
        reason,
        fingerprint: combined(judged.flatMap((one) => (one.ruling.verdict === verdict ? one.fingerprint : []))),
        units: judged.slice(0, mostUnitsShown).map(({ evidence }) => evidence),
        trigger: source?.known.key ?? null,
        oddOneOut: false,
      });
      const fired = source?.verdict === "noise" ? this.tasks.get(source.step.task)?.noise.handlers : undefined;
      fired?.set(task.known.name, (fired.get(task.known.name) ?? new Set<string>()).add(host));
    }
    const stateless = step.task.module.family === "stateless";
    if (
      stateless &&
      status === "ok" &&
      step.result.data.include_args &&
      this.#shards.host(host).stream.skips[taskKey]
    ) {
      trail.gate = { step, known: task.known, previous: trail.recent.at(-1), skipped: task.peers.skipped };
    }
    if (status === "skipped" || stateless) return;
    const footprint = { step, known: task.known, verdict: worst?.ruling.verdict ?? null };
    if (!trail.eventful && !task.known.handler) task.known.routine = 1;
    if (worst) trail.changes.push(footprint);
    if (worst && isOccasion(footprint)) trail.eventful = true;
    if (trail.recent.push(footprint) > 4) trail.recent.shift();
  }

  #sight(step: Step, { known, peers }: TaskInRun, unit: Unit, key: string, past: UnitMemory | undefined): Sighting {
    const name = machineOf(step.result);
    const machine = this.#shards.machine(name);
    const id = `${this.#playbook}${known.key}${key}${name === unit.host ? "" : unit.host}`;
    const address = unit.target?.addresses[0] ?? past?.address ?? (unit.text ? `own:${id}` : undefined);
    let entry = address === undefined ? undefined : machine.targets[address];
    if (address !== undefined && (entry || unit.text || unit.status === "changed" || managesTree(unit))) {
      entry = entryFor(machine, address, this.#hour);
      if (unit.module.family !== "path") entry.owner = entry.owner === undefined || entry.owner === id ? id : "*";
      if (unit.text) noteFound(machine, entry, unit.text);
    }
    const told = step.result.hints?.checkMode;
    return {
      unit,
      id,
      past,
      task: step.task,
      known,
      host: this.#shards.host(unit.host),
      machine,
      entry,
      peers,
      context: this.#context,
      stream: this.#shards.stream,
      predicted: told ?? ((unit.status === "changed" ? unit.tell : null) ?? this.#mode.mode) === "check",
      modeGuessed: this.#mode.guessed,
    };
  }
}

function afterSilence(sighting: Sighting): UnitMemory {
  const memory = sighting.past ?? {};
  return sighting.predicted ? memory : rememberWrite(sighting, memory, "noise");
}

function summarise(change: Case, ruling: Ruling): JudgedUnit {
  const { past, context, predicted } = change;
  const fingerprint = fingerprintOf(change, ruling);
  const clean = ruling.verdict === "drift" ? (ruling.clean ?? lastMatch(change)) : undefined;
  const to =
    past?.unrest?.pending === "yes" && past.unrest.fingerprint === fingerprint ? past.unrest.since : context.startedAt;
  const window = clean ? { from: clean.at, fromRun: clean.id, to } : null;
  const returns = ruling.verdict === "drift" ? (past?.returns ?? 0) : 0;
  return {
    ruling,
    fingerprint,
    evidence: evidenceOf(change, ruling.verdict, ruling.reason),
    predicted,
    window,
    returns,
  };
}
