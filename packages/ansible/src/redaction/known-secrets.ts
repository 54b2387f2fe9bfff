import { MASK, type Span } from "./markers.ts";

/** Anything shorter turns up everywhere by chance. */
const MIN_LENGTH = 4;
/** A longer secret is searched for in pieces of this length. */
const MAX_LENGTH = 4096;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** A word or a small number, such as `postgres`, which may stand elsewhere with an innocent meaning. */
export const isOrdinary = (secret: string): boolean => /^(?:[A-Z]?[a-z_ -]{1,12}|\d{1,6})$/.test(secret);

/** Finds any number of known secrets in one pass over a text (Aho-Corasick). */
export class KnownSecrets {
  readonly isEmpty: boolean;
  /** From `node * 65536 + character` to the next node. Node 0 is the root. */
  private readonly edges: Map<number, number>[] = Array.from({ length: 8 }, () => new Map());
  private readonly fallback: number[] = [0];
  /** The length of the longest secret that ends at each node. */
  private readonly longest: number[] = [0];

  constructor(secrets: Iterable<string>) {
    let growing = [...new Set(secrets)]
      .flatMap((secret) => (secret.length > MAX_LENGTH ? (secret.match(/.{1,4096}/gs) ?? []) : secret.trim()))
      .filter((secret) => secret.length >= MIN_LENGTH && !secret.includes(MASK))
      .map((secret) => ({ secret, node: 0 }));
    this.isEmpty = growing.length === 0;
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
    for (let end = 1; end <= text.length; end++) {
      node = this.step(node, text.charCodeAt(end - 1));
      const start = end - (this.longest[node] ?? 0);
      if (start === end) continue;
      if (end - start <= 13 && isOrdinary(text.slice(start, end))) {
        if (!ordinaryToo || WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(end))) continue;
      }
      const last = spans.at(-1);
      if (last && start < last[1]) spans[spans.length - 1] = [Math.min(start, last[0]), end];
      else spans.push([start, end]);
    }
    return spans;
  }

  // One Map holds at most 2^24 entries, hence several.
  private edge(node: number, character: number): number | undefined {
    return this.edges[node & 7]?.get(node * 65536 + character);
  }

  private grow(parent: number, character: number): number {
    const known = this.edge(parent, character);
    if (known !== undefined) return known;
    const fallback = parent === 0 ? 0 : this.step(this.fallback[parent] ?? 0, character);
    const node = this.fallback.push(fallback) - 1;
    this.longest.push(this.longest[fallback] ?? 0);
    this.edges[parent & 7]?.set(parent * 65536 + character, node);
    return node;
  }

  private step(from: number, character: number): number {
    for (let node = from; ; node = this.fallback[node] ?? 0) {
      const next = this.edge(node, character);
      if (next !== undefined || node === 0) return next ?? 0;
    }
  }
}
