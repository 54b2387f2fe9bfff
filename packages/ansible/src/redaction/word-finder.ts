const ASCII = 128;
const NONE: ReadonlyMap<never, never> = new Map<never, never>();

/**
 * Says which of some hundred ASCII words a text holds, in any case and also inside other words. It takes one table
 * look-up for each character (Aho-Corasick), where a regular expression slows down with every word that is added.
 */
export class WordFinder<Tag> {
  /** The column of each character. Column 0 is for those that no word has. */
  private readonly columns = new Uint8Array(ASCII);
  private readonly width: number;
  /** A row for each state, with the state that each column leads to. */
  private readonly next: Uint16Array;
  private readonly tags: (Tag[] | undefined)[] = [undefined];
  private readonly isEnding: Uint8Array;

  constructor(words: readonly (readonly [word: string, tag: Tag])[]) {
    const characters = [...new Set(words.flatMap(([word]) => [...word.toLowerCase()]))];
    for (const [at, character] of characters.entries()) {
      this.columns[character.charCodeAt(0)] = at + 1;
      this.columns[character.toUpperCase().charCodeAt(0)] = at + 1;
    }
    this.width = characters.length + 1;
    this.next = new Uint16Array(this.width * words.reduce((states, [word]) => states + word.length, 1));
    for (const [word, tag] of words) this.add(word, tag);
    this.addFallbacks();
    this.isEnding = Uint8Array.from(this.tags, (tags) => (tags ? 1 : 0));
  }

  /** For each tag, where its words end, in order. */
  find(text: string): ReadonlyMap<Tag, readonly number[]> {
    const { columns, next, isEnding, width } = this;
    let found: Map<Tag, number[]> | undefined;
    for (let at = 0, state = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      state = code < ASCII ? (next[state * width + (columns[code] as number)] as number) : 0;
      if (isEnding[state] === 0) continue;
      found ??= new Map();
      for (const tag of this.tags[state] ?? []) found.get(tag)?.push(at) ?? found.set(tag, [at]);
    }
    return found ?? NONE;
  }

  private add(word: string, tag: Tag): void {
    let state = 0;
    for (const character of word) {
      const cell = state * this.width + (this.columns[character.charCodeAt(0)] ?? 0);
      this.next[cell] ||= this.tags.push(undefined) - 1;
      state = this.next[cell] ?? 0;
    }
    this.tags[state] = [...(this.tags[state] ?? []), tag];
  }

  /** Where no word goes on, a state does what the longest of its endings does. Shallow states are finished first. */
  private addFallbacks(): void {
    const { next, tags, width } = this;
    const queue: [state: number, fallback: number][] = [[0, 0]];
    for (const [state, fallback] of queue) {
      if (tags[fallback]) tags[state] = [...(tags[state] ?? []), ...tags[fallback]];
      for (let column = 1; column < width; column++) {
        const child = next[state * width + column];
        const otherwise = state === 0 ? 0 : (next[fallback * width + column] ?? 0);
        if (child) queue.push([child, otherwise]);
        else next[state * width + column] = otherwise;
      }
    }
  }
}
