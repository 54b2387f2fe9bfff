import { isAlias, isMap, isNode, isScalar, isSeq, type Node, type Pair, type Scalar, type YAMLMap } from "yaml";
import { CannotEdit, type Edit, lineAt, lineEnd, lineStart, newlineOf, type Splice, spliced } from "./edit.ts";
import type { SourceText, Written } from "./source-text.ts";
import type { YamlFile, YamlPath } from "./yaml-file.ts";
import { inline, pairsOf, spansOf, spliceInScalar } from "./yaml-scalar.ts";

const keyOf = ({ key }: Pair): string => (isScalar(key) ? String(key.source ?? key.value) : "");

/** One value in a YAML file. Its edits touch no byte that they need not, and throw `CannotEdit` where they cannot. */
export class YamlValue implements Written {
  /** What an alias stands for, or else the node itself. */
  private readonly node: Node | undefined;

  private constructor(
    readonly yaml: YamlFile,
    private readonly own: unknown,
    private readonly path: YamlPath,
    /** It lies in a mapping or list that an alias also stands for. */
    private readonly inShared: boolean,
    private readonly isTask = false,
  ) {
    this.node = isAlias(own) ? own.resolve(yaml.document) : isNode(own) ? own : undefined;
  }

  static rootOf(yaml: YamlFile): YamlValue {
    return new YamlValue(yaml, yaml.document.contents, [], false);
  }

  get file(): string {
    return this.yaml.file;
  }

  get line(): number {
    return lineAt(this.yaml.text, this.node?.range?.[0] ?? 0);
  }

  get value(): unknown {
    return this.node?.toJS(this.yaml.document, { maxAliasCount: 10_000 }) ?? null;
  }

  /** A scalar as it is spelt, without quotes: `0644`, where `value` is 420. */
  get spelling(): string | undefined {
    return isScalar(this.node) ? this.node.source : undefined;
  }

  get isMapping(): boolean {
    return isMap(this.node);
  }

  get isVaulted(): boolean {
    return this.node?.tag?.startsWith("!vault") === true;
  }

  /** Ansible renders nothing in it. */
  get isUnsafe(): boolean {
    return this.node?.tag === "!unsafe";
  }

  /** An edit of it would also show in another place, through an anchor. */
  get isShared(): boolean {
    return this.inShared || (!this.isTask && this.node !== undefined && this.yaml.aliased.has(this.node));
  }

  /** What repeats a task as a whole is the same task, so sharing counts only from here down. */
  asTask(): YamlValue {
    return new YamlValue(this.yaml, this.node, this.path, false, true);
  }

  private child(node: unknown, step: string | number, inShared = this.isShared): YamlValue {
    return new YamlValue(this.yaml, node, [...this.path, step], inShared);
  }

  items(): YamlValue[] {
    return isSeq(this.node) ? this.node.items.map((item, index) => this.child(item, index)) : [];
  }

  /** With what `<<` merges in. */
  entries(): Map<string, YamlValue> {
    const pairs = isMap(this.node) ? this.node.items : [];
    const merged = pairs
      .filter((pair) => keyOf(pair) === "<<")
      .flatMap(({ value }) => (isSeq(value) ? value.items.toReversed() : [value]))
      .flatMap((source) => [...new YamlValue(this.yaml, source, this.path, true).entries()]);
    const own = pairs.filter((pair) => keyOf(pair) !== "<<");
    return new Map([...merged, ...own.map((pair) => [keyOf(pair), this.child(pair.value, keyOf(pair))] as const)]);
  }

  get(key: string | number): YamlValue | undefined {
    return isSeq(this.node) ? this.items()[Number(key)] : this.entries().get(String(key));
  }

  texts(): SourceText[] {
    return this.text ? [this.text] : [...this.items(), ...this.entries().values()].flatMap((each) => each.texts());
  }

  get text(): SourceText | null {
    if (!isScalar(this.node) || typeof this.node.value !== "string" || this.isVaulted) return null;
    const scalar = this.node as Scalar<string>;
    const source = this.yaml.text;
    return {
      file: this.file,
      value: scalar.value,
      key: this.path.findLast((step) => typeof step === "string"),
      lineOf: (offset) => lineAt(source, spansOf(source, scalar)[offset]?.[0] ?? scalar.range?.[0] ?? 0),
      edit: (splices) => {
        const wanted = spliced(scalar.value, splices);
        const inPlace = isAlias(this.own) ? [] : [splices.map((splice) => spliceInScalar(source, scalar, splice))];
        return this.checked(wanted, [...inPlace, ...this.replacements(wanted)], this.cannotBeSet);
      },
    };
  }

  set(value: unknown): Edit[] {
    return this.checked(value, this.replacements(value), this.cannotBeSet);
  }

  /** An alias can give way to a value of its own, which leaves the anchor alone. */
  private get cannotBeSet(): boolean {
    return isAlias(this.own) ? this.inShared : this.isShared;
  }

  private replacements(value: unknown): Splice[][] {
    const { text } = this.yaml;
    if (!isNode(this.own)) return [];
    const [start = 0] = this.own.range ?? [];
    const written = inline(value, isScalar(this.own) ? this.own.type : undefined);
    const tag = written.startsWith("!") || this.isVaulted ? /!\S+\s+$/.exec(text.slice(0, start))?.[0] : undefined;
    const from = start - (tag?.length ?? 0);
    const to = Math.max(start, this.endOf(this.own));
    // An empty value has no space before it, and a list may stand no deeper than its key.
    const after = text[to] === "#" ? " " : "";
    return ["", " "].map((before) => [{ from, to, text: before + written + after }]);
  }

  /** Sets keys of a mapping, or of an empty value or file. New ones go behind the key `after`, or else last. */
  put(entries: Readonly<Record<string, unknown>>, after?: string): Edit[] {
    const wanted = { ...(this.value as object | null), ...entries };
    const { own } = this;
    if (isAlias(own)) {
      const [from = 0, to = 0] = own.range ?? [];
      const text = `{ ${[`<<: *${own.source}`, ...pairsOf(entries)].join(", ")} }`;
      return this.checked(wanted, [[{ from, to, text }]], this.inShared);
    }
    if (!isMap(own)) return this.path.length > 0 ? this.set(wanted) : this.checked(wanted, [this.appended(entries)]);
    const has = (key: string) => own.items.some((pair) => keyOf(pair) === key);
    const added = Object.entries(entries).filter(([key]) => !has(key));
    const changed = Object.entries(entries).flatMap(([key, value]) => (has(key) && this.get(key)?.set(value)) || []);
    const insertion = added.length > 0 ? [this.insertion(own, Object.fromEntries(added), after)] : [];
    return this.checked(wanted, [[...changed, ...insertion]]);
  }

  /** Takes a key out of a mapping, with its lines. */
  remove(key: string): Edit[] {
    const { text } = this.yaml;
    const pairs = isMap(this.own) ? this.own.items : [];
    const index = pairs.findIndex((pair) => keyOf(pair) === key);
    const [previous, pair, next] = [pairs[index - 1], pairs[index], pairs[index + 1]];
    const startOf = ({ key }: Pair) => (isNode(key) ? (key.range?.[0] ?? 0) : 0);
    const end = (each: Pair) => (isMap(this.own) && this.own.flow ? this.endOf(each) : lineEnd(text, this.endOf(each)));
    const ways = [
      pair && previous && { from: end(previous), to: end(pair), text: "" },
      pair && next && { from: startOf(pair), to: startOf(next), text: "" },
    ];
    const wanted = Object.fromEntries(Object.entries(this.value ?? {}).filter(([name]) => name !== key));
    return this.checked(
      wanted,
      ways.flatMap((way) => (way ? [[way]] : [])),
    );
  }

  /** Puts new keys where the key `old` of a mapping stands, and takes out those in `dropped`. */
  replace(old: string, entries: Readonly<Record<string, unknown>>, dropped: readonly string[]): Edit[] {
    const { own, yaml } = this;
    const pair = isMap(own) ? own.items.find((each) => keyOf(each) === old) : undefined;
    if (!isMap(own) || !isNode(pair?.key)) return this.checked(null, []);
    const from = pair.key.range?.[0] ?? 0;
    const lead = newlineOf(yaml.text) + " ".repeat(from - lineStart(yaml.text, from));
    const text = own.flow ? pairsOf(entries).join(", ") : blockLines(entries).join(lead);
    const splices = [
      { from, to: this.endOf(pair), text },
      ...dropped.flatMap((key) => (this.get(key) ? this.remove(key) : [])),
    ];
    if (splices.some((splice) => /\s#/.test(yaml.text.slice(splice.from, splice.to))))
      throw new CannotEdit(`The edit would lose a comment at ${this.file}:${this.line}.`);
    const kept = Object.entries(this.value ?? {}).filter(([key]) => key !== old && !dropped.includes(key));
    return this.checked({ ...Object.fromEntries(kept), ...entries }, [splices]);
  }

  /** The list that it is an item of. */
  private get list(): YamlValue | undefined {
    return this.path
      .slice(0, -1)
      .reduce<YamlValue | undefined>((value, step) => value?.get(step), YamlValue.rootOf(this.yaml));
  }

  /** Puts mappings into its list, above it. */
  insertItemsBefore(items: readonly object[]): Edit[] {
    const { text } = this.yaml;
    const { list = this } = this;
    const start = this.node?.range?.[0] ?? 0;
    const dash = text.lastIndexOf("-", start);
    const at = lineStart(text, dash);
    const [indent, newline] = [text.slice(at, dash), newlineOf(text)];
    const gap = /\n\r?\n$/.test(text.slice(0, at)) ? newline : "";
    const asBlock = (item: object) => `${indent}- ${blockLines(item).join(`${newline}${indent}  `)}${newline}${gap}`;
    const wanted = list.items().map(({ value }) => value);
    return list.checked(wanted.toSpliced(Number(this.path.at(-1)), 0, ...items), [
      [{ from: at, to: at, text: items.map(asBlock).join("") }],
      [{ from: start, to: start, text: items.map((item) => `${inline(item)}, `).join("") }],
    ]);
  }

  /** Takes it out of its list, with its lines and the blank one below. */
  removeItem(): Edit[] {
    const { text } = this.yaml;
    const { list } = this;
    const end = lineEnd(text, this.endOf(this.own));
    const from = lineStart(text, text.lastIndexOf("-", this.node?.range?.[0]));
    const to = end + (/^(\r?\n){1,2}/.exec(text.slice(end, end + 4))?.[0].length ?? 0);
    const others = list?.items().filter((_, index) => index !== this.path.at(-1));
    return (list ?? this).checked(
      others?.map(({ value }) => value),
      [[{ from, to, text: "" }]],
    );
  }

  /** Adds items to the end of a list. */
  append(...values: unknown[]): Edit[] {
    const { own, yaml } = this;
    const wanted = [...[this.value ?? []].flat(), ...values];
    const last = isSeq(own) ? own.items.at(-1) : undefined;
    if (!isSeq(own) || !last) return this.set(wanted);
    const start = own.range?.[0] ?? 0;
    const lead = own.flow ? ", " : `${newlineOf(yaml.text)}${" ".repeat(start - lineStart(yaml.text, start))}- `;
    const at = own.flow ? this.endOf(last) : lineEnd(yaml.text, this.endOf(last));
    return this.checked(wanted, [[{ from: at, to: at, text: values.map((each) => lead + inline(each)).join("") }]]);
  }

  private appended(entries: object): Splice[] {
    const { text } = this.yaml;
    const lines = [...(/[^\n\uFEFF]$/.test(text) ? [""] : []), ...blockLines(entries), ""];
    const at = text.search(/^\.\.\.\s*$|$(?![\s\S])/m);
    return [{ from: at, to: at, text: lines.join(newlineOf(text)) }];
  }

  private insertion(map: YAMLMap, entries: object, after: string | undefined): Splice {
    const { text } = this.yaml;
    const previous = map.items.find((pair) => keyOf(pair) === after) ?? map.items.at(-1);
    if (map.flow) {
      const at = previous ? this.endOf(previous) : (map.range?.[0] ?? 0) + 1;
      return { from: at, to: at, text: (previous ? ", " : "") + pairsOf(entries).join(", ") };
    }
    const start = map.range?.[0] ?? 0;
    const lead = newlineOf(text) + " ".repeat(start - lineStart(text, start));
    const at = lineEnd(text, this.endOf(previous));
    return { from: at, to: at, text: lead + blockLines(entries).join(lead) };
  }

  /** Behind its last character, before any comment or blank line that the parser counts as part of it. */
  private endOf(node: unknown): number {
    if ((isMap(node) || isSeq(node)) && !node.flow) return this.endOf(node.items.at(-1));
    if (!isNode(node))
      return Math.max(...[(node as Pair).key, (node as Pair).value ?? []].flat().map((each) => this.endOf(each)));
    const before = this.yaml.text.slice(0, node.range?.[1]);
    const keepsBlankLines = isScalar(node) && /^[|>]\d?\+/.test(before.slice(node.range?.[0]));
    return (keepsBlankLines ? before.replace(/\r?\n$/, "") : before.trimEnd()).length;
  }

  private checked(value: unknown, ways: readonly Splice[][], shared = this.isShared): Edit[] {
    const where = `${this.file}:${this.line}`;
    if (shared)
      throw new CannotEdit(`${where} is shared through a YAML anchor, so an edit would change more than this.`);
    const edits = this.yaml.firstThatGives(this.path, value, ways);
    if (!edits) throw new CannotEdit(`${where} cannot be edited without changing what else the file says.`);
    return edits;
  }
}

function blockLines(entries: object): string[] {
  return Object.entries(entries).flatMap(([key, value]) => {
    const isMapping = value?.constructor === Object && Object.keys(value).length > 0;
    if (Array.isArray(value) && value.length > 0)
      return [`${inline(key)}:`, ...value.map((item) => `  - ${inline(item)}`)];
    return isMapping ? [`${inline(key)}:`, ...blockLines(value).map((line) => `  ${line}`)] : pairsOf({ [key]: value });
  });
}
