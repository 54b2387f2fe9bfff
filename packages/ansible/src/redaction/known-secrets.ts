import { MASK, type Span } from "./markers.ts";

/** Anything shorter turns up everywhere by chance. */
const MIN_LENGTH = 4;
/** A longer secret is found by this much of its end, and then compared. */
const MAX_LENGTH = 512;
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

/** A word or a small number, such as `postgres`, which may stand elsewhere with an innocent meaning. */
export const isOrdinary = (secret: string): boolean => /^(?:[A-Z]?[a-z_ -]{1,12}|\d{1,6})$/.test(secret);

/** Finds any number of known secrets in one pass over a text (Aho-Corasick). */
export class KnownSecrets {
  readonly isEmpty: boolean;
  /** A hash table of the trie's nodes by parent and character. Node 0 is the root, and marks a free slot. */
  private readonly slots: Int32Array;
  private readonly parents: Int32Array;
  private readonly characters: Uint16Array;
  private readonly fallback: Int32Array;
  /** The length of the longest secret that ends at each node. */
  private readonly longest: Uint16Array;
  private readonly longSecrets = new Map<string, string>();
  private readonly longestOrdinary: number;
  private nodeCount = 1;

  /** A secret longer than `longestOrdinary` is never taken for an ordinary word. */
  constructor(secrets: Iterable<string>, longestOrdinary = 13) {
    this.longestOrdinary = longestOrdinary;
    let growing = [...new Set(secrets)]
      .map((secret) => this.endingOf(secret.trim()))
      .filter((secret) => secret.length >= MIN_LENGTH && !secret.includes(MASK))
      .map((secret) => ({ secret, node: 0 }));
    this.isEmpty = growing.length === 0;
    const capacity = growing.reduce((sum, { secret }) => sum + secret.length, 1);
    this.slots = new Int32Array(2 * capacity);
    this.parents = new Int32Array(capacity);
    this.characters = new Uint16Array(capacity);
    this.fallback = new Int32Array(capacity);
    this.longest = new Uint16Array(capacity);
    // Built level by level, so that each node's fallback is there before the node.
    for (let depth = 0; growing.length > 0; depth++) {
      for (const branch of growing) {
        branch.node = this.grow(branch.node, branch.secret.charCodeAt(depth));
        if (depth + 1 === branch.secret.length) this.longest[branch.node] = depth + 1;
      }
      growing = growing.filter(({ secret }) => secret.length > depth + 1);
    }
  }

  /** An ordinary word counts only where it stands alone, and only if `ordinaryToo`. */
  find(text: string, ordinaryToo: boolean): Span[] {
    const spans: Span[] = [];
    let node = 0;
    let comparable = 2 * text.length;
    for (let end = 1; end <= text.length; end++) {
      node = this.step(node, text.charCodeAt(end - 1));
      let start = end - (this.longest[node] ?? 0);
      if (start === end) continue;
      const long = end - start === MAX_LENGTH ? this.longSecrets.get(text.slice(start, end)) : undefined;
      if (long && long.length <= end) {
        // Comparing is rationed, to keep the time linear. Past the ration, too much is removed and not too little.
        comparable -= long.length;
        if (comparable < 0 || text.endsWith(long, end)) start = end - long.length;
      }
      if (end - start <= this.longestOrdinary && isOrdinary(text.slice(start, end))) {
        if (!ordinaryToo || WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(end))) continue;
      }
      const last = spans.at(-1);
      if (last && start < last[1]) spans[spans.length - 1] = [Math.min(start, last[0]), end];
      else spans.push([start, end]);
    }
    return spans;
  }

  private endingOf(secret: string): string {
    const ending = secret.slice(-MAX_LENGTH);
    if (secret.length > (this.longSecrets.get(ending) ?? ending).length) this.longSecrets.set(ending, secret);
    return ending;
  }

  /** The slot that holds this child, or the free one where it belongs. */
  private slotOf(parent: number, character: number): number {
    const hash = Math.imul(Math.imul(parent, 0x9e3779b1) ^ character, 0x85ebca6b) >>> 1;
    for (let slot = hash % this.slots.length; ; slot = (slot + 1) % this.slots.length) {
      const node = this.slots[slot] ?? 0;
      if (node === 0 || (this.parents[node] === parent && this.characters[node] === character)) return slot;
    }
  }

  private grow(parent: number, character: number): number {
    const slot = this.slotOf(parent, character);
    const known = this.slots[slot];
    if (known) return known;
    const node = this.nodeCount++;
    const fallback = parent === 0 ? 0 : this.step(this.fallback[parent] ?? 0, character);
    this.slots[slot] = node;
    this.parents[node] = parent;
    this.characters[node] = character;
    this.fallback[node] = fallback;
    this.longest[node] = this.longest[fallback] ?? 0;
    return node;
  }

  private step(from: number, character: number): number {
    for (let node = from; ; node = this.fallback[node] ?? 0) {
      const next = this.slots[this.slotOf(node, character)] ?? 0;
      if (next !== 0 || node === 0) return next;
    }
  }
}
