// Mutes and corrections hold fingerprints, and cover facts. This is where a change's facts are held against theirs.
import { keyOf } from "../evidence/facts.ts";
import type { Change, Fact } from "../model.ts";

export interface HostFact extends Fact {
  readonly host: string;
  /** The id of the run that showed it. If that is deleted, so is this. */
  readonly run: string;
}

/** What a fingerprint stood for when a person decided on it, or when engine 1 left it behind. */
export interface KnownEvidence {
  readonly taskKey: string;
  readonly fingerprint: string;
  /** Redacted as a run would be today. Engine 1 kept none, so they are learnt from the changes that have its fingerprint. */
  readonly facts: readonly HostFact[];
  /** For a fingerprint of engine 1: the sort key of the last run that it judged. */
  readonly engine1Through: string | null;
  readonly wasDriftToEngine1: boolean;
  /** Of the finding in which it was decided on. Null where the first release did not say. */
  readonly subject: string | null;
}

export interface Recognised {
  /** That of the known evidence which it is, else its own. So a new engine or redaction pattern changes nothing. */
  readonly fingerprint: string;
  /** Other known evidence that has every one of its facts. */
  readonly partOf: readonly string[];
  readonly wasDriftToEngine1?: boolean;
  /** That of the finding which has it. Its own moves when a redaction pattern reaches its path. */
  readonly subject?: string;
}

interface Seen {
  readonly id: string;
  readonly sortKey: string;
}

interface Entry {
  readonly known: KnownEvidence;
  readonly facts: Map<string, HostFact>;
}

const isShown = ({ aspect }: Fact) => aspect !== "unknown";

export class EvidenceIndex {
  readonly #byTask = new Map<string, Entry[]>();
  readonly #grown = new Set<Entry>();

  readonly #stored: ReadonlyMap<number, string>;

  /** `stored` has the fingerprints that the run's changes had when it was last judged, by position. */
  constructor(all: readonly KnownEvidence[], stored: ReadonlyMap<number, string>) {
    this.#stored = stored;
    for (const known of all) {
      const entry = { known, facts: new Map(known.facts.map((fact) => [keyOf(fact, fact.host), fact])) };
      this.#byTask.get(known.taskKey)?.push(entry) ?? this.#byTask.set(known.taskKey, [entry]);
    }
  }

  recognise(change: Change, run: Seen): Recognised {
    const entries = this.#byTask.get(change.taskKey);
    if (!entries || change.facts.length === 0) return { fingerprint: change.fingerprint, partOf: [] };
    const keys = [...new Set(change.facts.map((fact) => keyOf(fact, change.host)))];
    const covering = entries.filter(({ facts }) => keys.every((key) => facts.has(key)));
    const same =
      this.#byEngine1(entries, change, run) ??
      entries.find(({ known }) => known.fingerprint === change.fingerprint) ??
      covering.find(({ facts }) => facts.size === keys.length);
    return {
      fingerprint: same?.known.fingerprint ?? change.fingerprint,
      partOf: covering.flatMap((entry) => (entry === same ? [] : entry.known.fingerprint)),
      wasDriftToEngine1: same?.known.wasDriftToEngine1,
      // Commands name no thing, so two of them can have the same facts.
      subject: (change.facts[0]?.thing ? (same ?? covering[0])?.known.subject : null) ?? undefined,
    };
  }

  /** Engine 1 hashed only the first difference. Its fingerprint covers what it was seen with, and no further fact. */
  #byEngine1(entries: readonly Entry[], change: Change, { id, sortKey }: Seen): Entry | undefined {
    const given = this.#stored.get(change.position) ?? change.engine1Fingerprint;
    const entry = entries.find(({ known }) => known.fingerprint === given);
    if (!entry || entry.known.engine1Through === null) return undefined;
    const further = change.facts.filter((fact) => !entry.facts.has(keyOf(fact, change.host)));
    if (further.length === 0) return entry;
    // Where the runs that showed it are pruned, its first sighting since has to stand for them.
    const isSettled = sortKey > entry.known.engine1Through && entry.known.facts.some(isShown);
    if (isSettled) return further.some(isShown) ? undefined : entry;
    for (const fact of further) entry.facts.set(keyOf(fact, change.host), { ...fact, host: change.host, run: id });
    this.#grown.add(entry);
    return entry;
  }

  /** The evidence of engine 1 that has gained facts, to be stored. */
  learnt(): KnownEvidence[] {
    return [...this.#grown].map(({ known, facts }) => ({ ...known, facts: [...facts.values()] }));
  }
}
