import type { Json, Mode, Run } from "@driftsift/ansible";

/** Most serious first. */
export const verdicts = ["drift", "undecided", "intended", "follow-up", "noise"] as const;
export type Verdict = (typeof verdicts)[number];

/** The name of a folder in `causes/`. */
export type CauseId = string;

/** One way in which a thing on a host is not as it should be. */
export interface Difference {
  readonly aspect:
    | "line"
    | "field"
    | "existence"
    | "running"
    /** The checksum of a file whose lines are not shown. */
    | "content"
    /** The same lines, otherwise arranged. */
    | "order"
    | "revision"
    | "local-changes"
    /** An entry in the module's own list of what it did. */
    | "step"
    /** The output shows that something differs, and not what. */
    | "unknown";
  /** Of the field, or of the package that is missing. */
  readonly name?: string;
  /** Null for a line that was added, as `found` is for one that was lost. */
  readonly expected: string | null;
  readonly found: string | null;
}

export const removed: Difference = { aspect: "existence", expected: "present", found: "absent" };
/** A diff does not tell the two apart. */
export const removedOrEmptied: Difference = { ...removed, found: "absent or empty" };
export const unshown: Difference = { aspect: "unknown", expected: null, found: null };

/** What mutes and corrections cover. It is stored. */
export interface Fact extends Difference {
  /** A path, package, service or the like; for a loop item, with the part of it that the item owns. */
  readonly thing: string;
}

/** The rule that gave a verdict, and the values that its sentence is made from. This is stored, and the sentence is not. */
export interface Grounds {
  readonly rule: string;
  readonly cause?: CauseId;
  readonly values: object;
}

/** Drift happened after the last clean observation, and by `to`, when it was first seen. */
export interface Window {
  readonly from: string;
  readonly fromRun: string;
  readonly to: string;
}

/** How drift ended. `unknown` is where the host now matches neither its old state nor the edit, or the output does not say. */
export type Ending = "reverted" | "adopted" | "unknown";

export type Proof = "verified" | "predicted" | "blind" | "skipped" | "executed" | "stateless";

/**
 * What earlier runs of one project and environment taught, in shards of plain JSON, so that a run loads only its own
 * stream and hosts. All playbooks of an environment share it: they manage the same machines.
 */
export type Memory = Map<string, Json>;

/** What is known of a run beside its output. */
export interface RunContext {
  /** Opaque. Evidence uses it to point at earlier runs. */
  readonly id: string;
  readonly startedAt: string;
  readonly playbook: string;
  readonly mode: Mode | null;
  readonly commit: string | null;
  /** The checkout had edits that the commit lacks. */
  readonly uncommitted?: boolean;
  readonly branch: string | null;
  /** The branches that the environment was told to follow, where `*` stands for any text. Otherwise they are learnt. */
  readonly follows?: readonly string[];
  /** Every host starts anew. */
  readonly fresh: boolean;
  /** When a person last marked a host rebuilt, before this run started. What was known of it until then is void. */
  readonly rebuiltAt: ReadonlyMap<string, string>;
  /** The caller ran the same apply just before this one and touched nothing, so no change here is intended. */
  readonly repeat?: boolean;
  /** Whether two texts were one before redaction. For memory from a time when more was hidden, or less. */
  readonly sameText?: (one: string, other: string) => boolean;
  /** The runs on the same hosts that started while this one was under way. */
  readonly overtakers?: readonly Overtaker[];
}

export interface Overtaker {
  readonly run: Run;
  readonly context: RunContext;
}

export interface Judgement {
  readonly mode: Mode;
  readonly modeInferred: boolean;
  /** Null too where the checkout had uncommitted edits. */
  readonly commit: string | null;
  /** A check from a branch that the environment does not follow: judged, but it moves no memory. */
  readonly preview: boolean;
  readonly firstInStream: boolean;
  /** Every task that has a result, in order of first appearance. */
  readonly tasks: readonly JudgedTask[];
  /** One for each changed result, by position. */
  readonly changes: readonly Change[];
  /** Results that report ok though they wrote. They are not changes. */
  readonly silenced: readonly Reported[];
  /** Commands that a check skipped, though their guard shows drift. Ansible does not count them as changes. */
  readonly wouldHaveRun: readonly Change[];
  /** By position: results that no longer show the drift that a check had found, though no apply put it right. */
  readonly endings: ReadonlyMap<number, Ending>;
  /** For a check run: what each result proved, by position; null where it failed or was unreachable. */
  readonly proofs: readonly (Proof | null)[] | null;
  readonly notes: readonly Note[];
  /** About the run as a whole, for whoever uploads it. */
  readonly warnings: readonly string[];
  /** Keys of the stream's tasks that this run shows to be gone from the playbook. */
  readonly removedTasks: readonly string[];
  /** Keys of those that it went without, and that may well still be there. */
  readonly absentTasks: readonly string[];
  /** Those among them that tags, as far as can be told, kept from running. */
  readonly leftOut: readonly string[];
  /** The other playbooks whose last look at one of its hosts found drift, and did not put it right. */
  readonly driftElsewhere: readonly string[];
  /** By host: how it differs from what the playbook asks for, now that this run has looked. Empty for a preview. */
  readonly againstGit: ReadonlyMap<string, AgainstGit>;
  /** The stream's whole flaky-changed report as it stands after this run, most costly first. */
  readonly noise: readonly NoiseReport[];
  /** The shards that this run wrote. Empty for a preview. */
  readonly memory: Memory;
}

/** A run, by its id, start and commit. */
export interface RunRef {
  readonly id: string;
  readonly at: string;
  readonly commit: string | null;
}

/** A task that a host does not match. */
export interface Unmatched {
  readonly taskKey: string;
  readonly kind: "drift" | "override" | "undecided" | "waiting";
  /** The run that first showed it, as far as memory goes. A new release of a package has no commit. */
  readonly since: RunRef;
}

export interface AgainstGit {
  readonly unmatched: readonly Unmatched[];
  /** Why the run does not show that the host matches the rest. */
  readonly unseen: "unreachable" | "failed" | "incomplete" | "left-out" | null;
}

export interface JudgedTask {
  /** Unique in the stream, and the same in every run for as long as the task keeps its identity. */
  readonly key: string;
  readonly name: string;
  /** `file:line` from the root of the checkout, as far as that can be told. */
  readonly source: string | null;
  /** Without `ansible.builtin.` or `ansible.legacy.`. */
  readonly module: string;
  readonly role: string | null;
  readonly handler: boolean;
  /** A host on which its condition is false is in order. */
  readonly guardShowsHost: boolean;
  /** Up to 50 of the paths, packages, services and the like that it manages, for search. */
  readonly targets: readonly string[];
  readonly durationMs: number;
  readonly positions: readonly number[];
  /** For a task that an include runs for several things: which one each of those results is about. */
  readonly subjects: readonly string[] | null;
}

/** A result that is worth a sentence: a change, or a write that reports ok. */
export interface Reported {
  readonly position: number;
  readonly host: string;
  readonly taskKey: string;
  readonly grounds: Grounds;
  readonly reason: string;
  /**
   * Equal for the same evidence: one edit on forty hosts, seen by thirty checks and then by the apply that corrects it.
   * It leaves out host names, times and known noise. A different edit to the same file has another.
   */
  readonly fingerprint: string;
  readonly units: readonly UnitEvidence[];
}

export interface Change extends Reported {
  /** For drift and undecided changes: all that the output shows to differ, of the items that have that verdict. */
  readonly facts: readonly Fact[];
  /** The fingerprint that engine 1 gave such a change. Decisions from its time hold that. */
  readonly engine1Fingerprint: string | null;
  /** Which of its task's `subjects` it is about. Empty where the task has none. */
  readonly subject: string;
  /** Where the task asks for something new that no apply has brought: the first check that saw so. */
  readonly waitingSince: RunRef | null;
  /** The last run found all of this too, and did not put it right. */
  readonly continues: boolean;
  readonly verdict: Verdict;
  readonly cause: CauseId | null;
  /** The result only predicted the change, so the host still differs. */
  readonly predicted: boolean;
  readonly window: Window | null;
  /** For drift: how many applies in a row corrected it before this sighting. Two or more mean that something else manages it. */
  readonly returns: number;
  /** For a follow-up: the key of the task that set it off. */
  readonly trigger: string | null;
  /** Its result differs from what most peers had for this task in this run. */
  readonly oddOneOut: boolean;
}

/** A changed result, or one changed item of its loop. Most serious first, and what is new before what was seen. */
export interface UnitEvidence {
  readonly item: string | null;
  readonly target: string | null;
  /** Null for a silenced write. */
  readonly verdict: Verdict | null;
  readonly grounds: Grounds;
  readonly facts: readonly Fact[];
  readonly window: Window | null;
  /** What else helps to read it: "Asked for now", "Asked for when last applied", "Command". */
  readonly background: readonly { readonly label: string; readonly value: string }[];
  readonly diffs: readonly Diff[];
}

/** `before` is what was found on the host, and `after` what the task wants. */
export type Diff =
  | {
      readonly kind: "text";
      readonly path: string | null;
      readonly before: string;
      readonly after: string;
      /** Line numbers, from 1, that differ only by known noise. */
      readonly noise: LineMarks;
      /** Line numbers, from 1, that differ because of an edit outside Ansible. */
      readonly edit: LineMarks;
    }
  | {
      readonly kind: "fields";
      readonly path: string | null;
      readonly fields: readonly {
        readonly name: string;
        readonly before: string | null;
        readonly after: string | null;
      }[];
    }
  | { readonly kind: "prepared"; readonly text: string };

export interface LineMarks {
  readonly before: readonly number[];
  readonly after: readonly number[];
}

/** A warning about one result of a dry run. */
export interface Note {
  readonly position: number;
  readonly kind: "executed-and-changed" | "maybe-blind" | "dry-run-failure";
  readonly text: string;
}

export interface NoiseReport {
  readonly taskKey: string;
  readonly cause: CauseId;
  readonly status: "noisy" | "fixed" | "removed" | "not-observed" | "silenced";
  /** The run since which that status holds. */
  readonly since: { readonly run: string; readonly at: string };
  readonly frequency: "always" | "sometimes";
  readonly hosts: number;
  readonly reason: string;
  readonly advice: Advice;
  readonly cost: NoiseCost;
  readonly installed?: InstalledCode;
}

/** A role or collection that is not the project's to edit. */
export interface InstalledCode {
  readonly kind: "role" | "collection";
  readonly name: string;
}

export interface Advice {
  /** What to do about this task, in a sentence or two. */
  readonly fix: string;
  /** The lines to add to the task, or to change in it. */
  readonly snippet: string | null;
  readonly warning: string | null;
  /** The volatile line, the command, or the line that is spelled differently. */
  readonly offendingLine: string | null;
  /** The other side of a conflict. */
  readonly otherTask: { readonly name: string; readonly playbook: string; readonly source: string | null } | null;
}

export interface NoiseCost {
  /** Ranks the report: higher is worse. */
  readonly score: number;
  /** "Fires `Restart nginx` on 40 hosts every run, and takes 12 s." */
  readonly summary: string;
  readonly handlers: readonly { readonly name: string; readonly hosts: number }[];
  readonly durationMs: number;
}

/** A cause's page of advice. */
export interface CausePage {
  readonly id: CauseId;
  readonly title: string;
  readonly markdown: string;
}

/** A rule as the docs and the dashboard explain it. */
export interface RulePage {
  readonly id: string;
  readonly section: string;
  readonly verdict: Verdict | "silenced";
  /** When it applies, in Markdown with nothing but code spans. */
  readonly when: string;
}
