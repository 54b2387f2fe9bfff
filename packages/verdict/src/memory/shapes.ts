import type { Advice, CauseId, Fact, Grounds, NoiseReport, RunRef, Verdict } from "../model.ts";
import type { MachineTraits } from "../modules/module.ts";
import type { Mask } from "../text/spans.ts";

// Everything here is plain JSON. Keys that come from a run get a prefix or are hashed, so none can be `__proto__`.

/** Memory as everything but `remember/` gets it. */
export type ReadOnly<T> = { readonly [Key in keyof T]: ReadOnly<T[Key]> };

export type { RunRef };

/** When a task of some run began, and when it had done its work, in milliseconds since 1970. */
export interface Moment {
  run: string;
  from: number;
  at: number;
}

/** A value that a task asked for, and has since asked for differently. */
export interface Motion {
  /** Hash of the value that the host held. */
  from: string;
  /** It has been the time of the run. */
  isTime?: 1;
  /** The latest value, or its hash if it is long. */
  to: string;
  /** Its line number in the latest render. */
  line: number;
  /** Renders in a row in which it moved. */
  streak: number;
  /** Renders in a row in which it did not. */
  rests: number;
  /** It has been seen to stay put. */
  still: boolean;
  volatile: boolean;
  mask?: Mask;
}

export interface UnitMemory {
  /** The run in which the host last matched the task, as a key of `HostMemory.runs`. Absent if it never has. */
  matched?: number;
  /** The machine's `clock` then. */
  clock?: number;
  /** What the task asked for then. */
  asked?: string;
  shape?: number;
  /** Arguments that moved while it stayed ok, such as a session's token. */
  loose?: string[];
  /** The file's digest then, and that of its diff where the two disagree. */
  digest?: string;
  shownDigest?: string;
  /** Attributes or fields that the host had then, as `name: value` lines. */
  left?: string;
  address?: string;
  /** It has reported ok. */
  ok?: 1;
  /** Its last apply changed the host. An ok in a check does not clear this: a check lets no task undo another. */
  changedLastApply?: 1;
  size?: number;
  sinceOk?: SinceOk;
  motions?: Motion[];
  /** How the digest of the whole content moves. */
  content?: Motion;
  /** Digests that it asked for lately. One that comes round again shows a shuffle. */
  recent?: string[];
  /** Hashes of the lines that it last wrote into a shared file. */
  own?: string;
  /** Applies in a row that corrected drift. */
  returns?: number;
  /** What its diff shows with nobody's help. */
  usual?: Usual;
  /** The machine's `clock` when an apply last undid another task's work with it. A check may be ok in between. */
  inConflictAt?: number;
  /** The digest that it found then. */
  foundInConflict?: string;
  override?: Override;
  /** What held until its last match moved it, for an overlapping run that looked before then. */
  earlier?: { until: Moment; memory?: UnitMemory };
  /** What held until a checkout with uncommitted edits adopted its drift, at this commit. */
  beforeTrial?: { commit: string | null; memory: UnitMemory };
  /** For a loop item, what `TaskMemory` keeps under these names for a task without a loop. */
  okInCheck?: 1;
  falsePrediction?: 1;
}

export interface Usual {
  /** By a setting's name: the value found, with a `!` after it once that has come twice in a row. All are hashes. */
  settings: Record<string, string>;
  /** A check showed it, so an apply that is ok says nothing of it. */
  inCheck?: 1;
}

/** An apply asked for something new without a new commit, as with `-e`. */
export interface Override {
  run: RunRef;
  /** Hashes of the lines or arguments that it brought and took away, and the file's digest before it. */
  brought: string;
  undid: string;
  digest?: string;
  /** Its extra variables, where the plugin said. */
  variables?: readonly string[];
  /** The commit is known to have stood still. */
  sameCommit?: 1;
}

/** What has happened since a unit last reported ok. */
export interface SinceOk {
  /** Changed results in a row, and how many of them were applied. */
  changes: number;
  applies: number;
  /** How many of them showed their lines. */
  shown: number;
  /** The verdict on the first of them. */
  origin: Verdict;
  run: number;
  verdict: Verdict;
  /** The last one was only predicted, or (`maybe`) nothing told its mode. */
  pending?: "yes" | "maybe";
  /** Missing where engine 1 wrote this. */
  fingerprint?: string;
  engine1Fingerprint?: string;
  /** Of drift that no apply has put right, for a later result that cannot show them. */
  facts?: readonly Fact[];
  /** When that evidence was first seen. */
  since: string;
  /** The last run that would have shown that evidence, and did not. Left out where that is the last match. */
  before?: number;
  wanted?: string;
  /** What a check asked for, where that is not what the host last matched. */
  asked?: string;
  found?: string;
  /** Of a change that is only predicted, and no noise: its rule, and what its diff would take out and put in. */
  rule?: string;
  takes?: string;
  gives?: string;
  /** Hashes of the first words of what it would put in, by which a line that moves is known again. */
  starts?: string;
  /** The first check that asked for something new, since which nothing was applied. */
  waiting?: RunRef;
  /** Hashes of the steps that the module listed last time. */
  steps?: string;
}

/** A change that Ansible made to a target. */
export interface Write {
  /** The unit that made it. */
  by: string;
  clock: number;
  task: { name: string; playbook: string; source: string | null };
  verdict: Verdict;
  /** `opaque` is a command or a tool that rewrites a tree. */
  scope: "whole" | "lines" | "state" | "opaque";
  tree?: 1;
  /** It is one of the machine's `unlocatedWrites`. */
  unlocated?: 1;
  part?: string;
  /** What the unit holds to be true of the target, and the fields that it left, as `name: value` lines. */
  claims: string;
  left?: string;
}

/** A line that `came` or `went` outside Ansible, or that a task of Ansible's `undid`. */
export interface LineEvent {
  kind: "came" | "went" | "undid";
  hash: string;
  clock: number;
}

/** What is known of one thing on a machine, whichever playbook manages it. */
export interface TargetMemory {
  /** Start of the last run that looked at it, in hours since 1970. */
  seen: number;
  /** Its content when last seen: a digest of the whole, and a short hash of each line. */
  digest?: string;
  sketch?: string;
  /** When that content was first found, or written. */
  moved?: Moment;
  /** The digest that Ansible last left. */
  left?: string;
  /** The `clock` since which its content is known without a gap. */
  watched?: number;
  /** The `clock` at which it was last seen to have been edited outside Ansible. */
  edited?: number;
  events?: LineEvent[];
  writes?: Write[];
  /** The last write to anything under this folder. */
  below?: Write;
  /** The one unit that manages it, or `*` for several. */
  owner?: string;
}

export interface Skip {
  /** The last apply and the last check in which the task's condition was false. */
  apply?: number;
  check?: number;
  /** The last run in which it went over what a probe found, and had nothing to do. */
  idle?: number;
}

export interface HostStream {
  /** By task key, then unit key. */
  tasks: Record<string, Record<string, UnitMemory>>;
  skips: Record<string, Skip>;
  /** The stream's count of runs when the host was last reached. */
  reached?: number;
  /** It was built anew, and no apply has finished on it since. */
  blank?: 1;
  /** When its facts showed that. */
  replacedAt?: string;
}

export interface HostMemory {
  format: number;
  /** Counts what has happened to the machine, which orders writes and matches across playbooks. */
  clock: number;
  rebuiltAt?: string;
  /** From its facts, and in how many runs in a row those have shown another machine. */
  traits?: MachineTraits;
  replacements?: number;
  /** The last writes that may have reached any file: a `recurse`, which follows links, or an edit that names no file. */
  unlocatedWrites?: Write[];
  lastRun: number;
  runs: Record<number, RunRef>;
  streams: Record<string, HostStream>;
  targets: Record<string, TargetMemory>;
}

export interface NoiseMemory {
  status: NoiseReport["status"];
  since: NoiseReport["since"];
  hosts: number;
  cause: CauseId;
  /** Of one noisy change. Engine 1 kept its finished words instead, which stay until the task is noisy again. */
  example: Grounds | { reason: string; advice: Advice };
  /** Of its latest observations, newest last: `1` where it was noisy. */
  strip: string;
  /** Some of the hosts it was noisy on. Quiet elsewhere proves no fix. */
  witnesses: string[];
  quietSince?: NoiseReport["since"];
  /** Another module has taken its place. */
  replaced?: 1;
  unobserved: number;
  handlers: { name: string; hosts: number }[];
  durationMs: number;
  installed?: NoiseReport["installed"];
}

/** What a task is recognised by. */
export interface TaskTraits {
  name: string;
  module: string;
  play: string;
  file: string | null;
  line: number;
  /** Hash of what it does, which outlasts a new name. */
  signature: string | null;
  commit: string | null;
  /** The plugin's digest of its arguments as written. */
  definition?: string;
}

export interface TaskMemory extends TaskTraits {
  key: string;
  /** The stream's count of runs when it was first and last seen. */
  first: number;
  last: number;
  /** It came with an edit of the playbook, as against having been there unseen. */
  added?: 1;
  /** A host that it ran on. */
  witness: string;
  /** Digest of the `--tags` and `--skip-tags` of the last run that had it, if that had any. */
  selection?: string;
  /** Whole runs in a row that went without it. */
  missed: number;
  removed?: 1;
  /** It may be a handler, or has come back after an absence, so being absent does not show it removed. */
  intermittent?: 1;
  ok?: 1;
  okInCheck?: 1;
  /** A check predicted a change, and the next apply had nothing to do. */
  falsePrediction?: 1;
  /** Hash of what a command printed when it reported ok, and when it reported changed. */
  okOutput?: string;
  changedOutput?: string;
  /** When it last changed some host for a reason that may have been a rollout. */
  rolledAt?: string;
  /** Applies in a row in which it changed every host that it reached. */
  changedEverywhere?: number;
  /** How many handlers it notifies, where the plugin said. A count, since renaming one adds no restart. */
  notifies?: number;
  /** When its `definition` last moved. */
  editedAt?: string;
  volatile?: 1;
  shuffles?: 1;
  ranInApply?: 1;
  /** Its condition has shown drift, so a host that skips it is in order. */
  guardShowsHost?: 1;
  /** What its `when` tests, where a skipped result said. */
  condition?: "change" | "probe" | "other";
  /** It was absent from a host that ran everything else, and has not since run without a change before it. */
  optional?: 1;
  /** It has run with nothing but the noise of every run before it, so it is no handler unless that noise fires it. */
  routine?: 1;
  /** An include in a loop has run it for several things on one host. */
  severalSubjects?: 1;
  /** It lies in a `handlers` folder, or the plugin said so. */
  handler?: 1;
  /** Tasks that changed whenever it ran, and tasks that have changed without it running. */
  suspects?: string[];
  cleared?: string[];
  noise?: NoiseMemory;
}

export interface StreamMemory {
  format: number;
  runs: number;
  applies: number;
  /** Of the last apply. */
  branch: string | null;
  /** Of the last run. */
  commit: string | null;
  /** Whether the last run that showed it ran with `--diff`. */
  withDiff?: boolean;
  tasks: TaskMemory[];
}
