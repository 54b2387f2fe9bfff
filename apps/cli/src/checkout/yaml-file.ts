import { isDeepStrictEqual } from "node:util";
import { type Document, isNode, type Node, visit } from "yaml";
import { attempt, CannotEdit, type Edit, type Splice, spliced } from "./edit.ts";
import { parsedAsAnsible } from "./yaml-dialect.ts";

export type YamlPath = readonly (string | number)[];

const dataOf = (document: Document): unknown => document.toJS({ maxAliasCount: 10_000 });

const asJson = (data: unknown): unknown => JSON.parse(JSON.stringify(data ?? null));

export class YamlFile {
  readonly document: Document;
  /** The nodes that some alias stands for. */
  readonly aliased = new Set<Node>();

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    if (text.startsWith("$ANSIBLE_VAULT")) throw new CannotEdit(`${file} is encrypted.`);
    this.document = parsedAsAnsible(text);
    const [error] = this.document.errors;
    if (error) throw new CannotEdit(`${file} cannot be read as YAML: ${error.message.split(/:?\n/)[0]}.`);
    visit(this.document, {
      Alias: (_, alias) => {
        const node = alias.resolve(this.document);
        if (isNode(node)) this.aliased.add(node);
      },
    });
  }

  /**
   * The first way of editing after which the document holds `value` at `path`, and all else as before. No edit of
   * YAML leaves this folder without having been read back like this.
   */
  firstThatGives(path: YamlPath, value: unknown, ways: readonly (readonly Splice[])[]): Edit[] | undefined {
    const holder = { document: dataOf(this.document) };
    const steps = ["document", ...path];
    const parent = steps.slice(0, -1).reduce<object>((data, step) => Reflect.get(data, step), holder);
    Reflect.set(parent, steps.at(-1) ?? "", value);
    const works = (splices: readonly Splice[]) => {
      const text = attempt(() => spliced(this.text, splices));
      const after = typeof text === "string" ? parsedAsAnsible(text) : undefined;
      try {
        return after?.errors.length === 0 && isDeepStrictEqual(asJson(dataOf(after)), asJson(holder.document));
      } catch {
        // The edit took away an anchor.
        return false;
      }
    };
    return ways.find(works)?.map((splice) => ({ ...splice, file: this.file }));
  }
}
