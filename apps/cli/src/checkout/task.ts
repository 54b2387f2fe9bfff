import type { WrittenTask } from "@driftsift/verdict";
import { attempt, CannotEdit, type Edit } from "./edit.ts";
import { asWord, type Word, wordsOf, wordValue } from "./key-values.ts";
import { partOf, type SourceText, type Written } from "./source-text.ts";
import type { YamlFile } from "./yaml-file.ts";
import { YamlValue } from "./yaml-value.ts";

const KEYWORDS = new Set(
  `action any_errors_fatal args async become become_exe become_flags become_method become_user changed_when check_mode
  collections connection debugger delay delegate_facts delegate_to diff environment failed_when ignore_errors
  ignore_unreachable listen local_action loop loop_control module_defaults name no_log notify poll port register
  remote_user retries run_once tags throttle timeout until vars when`.split(/\s+/),
);

/** These take a command line, in which only a few `key=value` words are arguments. */
const FREE_FORM = /(^|\.)(command|shell|raw|script|win_command|win_shell)$/;
const BESIDE_A_COMMAND = /^(creates|removes|chdir|executable|warn|stdin|stdin_add_newline|strip_empty_ends)$/;

/** A task as it is written, in any of Ansible's styles. */
export class Task implements WrittenTask {
  /** As the author spelt it. */
  readonly module: string;
  /** The key that names the module, or `action` or `local_action`. */
  private readonly moduleKey: string;
  /** The arguments that are written as one string, without the module's name. */
  private readonly argumentLine: SourceText | null;

  constructor(
    readonly node: YamlValue,
    /** The blocks around it, innermost first, and then its play if that is in the same file. */
    readonly parents: readonly YamlValue[],
    /** It stands under a play's `handlers`, or in a role's folder of them. */
    readonly isHandler: boolean,
  ) {
    const keys = [...node.entries().keys()];
    const action = keys.find((key) => key === "action" || key === "local_action");
    this.moduleKey = action ?? keys.find((key) => !KEYWORDS.has(key) && !key.startsWith("with_")) ?? "";
    const given = node.get(this.moduleKey);
    const text = (action && given?.isMapping ? given.get("module") : given)?.text ?? null;
    const nameEnd = action ? (wordsOf(text?.value ?? "")[0]?.to ?? 0) : 0;
    this.module = action ? (text?.value.slice(0, nameEnd).trim() ?? "") : this.moduleKey;
    this.argumentLine = text && partOf(text, nameEnd, text.value.length);
  }

  get file(): string {
    return this.node.file;
  }

  get line(): number {
    return this.node.line;
  }

  get name(): string | undefined {
    return this.keyword("name")?.spelling || undefined;
  }

  keyword(name: string): YamlValue | undefined {
    return this.node.get(name);
  }

  keywords(): string[] {
    return [...this.node.entries().keys()].filter((key) => key !== this.moduleKey);
  }

  /** Its own, and those of the blocks and the play around it. */
  inherited(name: string): YamlValue[] {
    return [this.node, ...this.parents].flatMap((holder) => holder.get(name) ?? []);
  }

  /** `loop`, or any `with_` keyword. */
  get loop(): YamlValue | undefined {
    return [...this.node.entries()].find(([key]) => key === "loop" || key.startsWith("with_"))?.[1];
  }

  /** The mappings that hold arguments. A later one wins. */
  private mappings(): YamlValue[] {
    const given = this.node.get(this.moduleKey);
    const nested = this.module === this.moduleKey ? undefined : given?.get("args");
    return [this.keyword("args"), given, nested].flatMap((each) => (each?.isMapping ? each : []));
  }

  private isArgument({ key }: Word): boolean {
    return key !== undefined && (!FREE_FORM.test(this.module) || BESIDE_A_COMMAND.test(key));
  }

  private words(): Word[] {
    return wordsOf(this.argumentLine?.value ?? "");
  }

  /** By the names that the author used, which may be aliases. A free-form command line is not among them. */
  arguments(): Map<string, Written> {
    const found = new Map<string, Written>(this.mappings().flatMap((mapping) => [...mapping.entries()]));
    if (this.module !== this.moduleKey) for (const key of ["module", "args"]) found.delete(key);
    for (const word of this.words()) {
      if (word.key && this.argumentLine && this.isArgument(word))
        found.set(word.key, wordValue(this.argumentLine, word));
    }
    return found;
  }

  /** The first that it has of an argument's names: `argument("dest", "path")`. */
  argument(...names: string[]): Written | undefined {
    const all = this.arguments();
    return names.map((name) => all.get(name)).find((each) => each !== undefined);
  }

  /** What its line holds beside `key=value`: a command, or a variable that gives all the arguments. */
  get freeForm(): SourceText | null {
    const words = this.words().filter((word) => !this.isArgument(word));
    const [first, last] = [words[0], words.at(-1)];
    return this.argumentLine && first && last ? partOf(this.argumentLine, first.from, last.to) : null;
  }

  /** Sets or adds arguments, in the style that the task has. Give them all in one call. */
  setArguments(values: Readonly<Record<string, unknown>>): Edit[] {
    const present = this.arguments();
    const entries = Object.entries(values);
    const added = Object.fromEntries(entries.filter(([name]) => !present.has(name)));
    const changed = entries.flatMap(([name, value]) => {
      const edits = attempt(() => present.get(name)?.set(value) ?? []);
      if (!(edits instanceof CannotEdit)) return edits;
      // What an anchor gives can be overridden here.
      if (!this.mappings().at(-1)?.get(name)) throw edits;
      added[name] = value;
      return [];
    });
    return Object.keys(added).length > 0 ? [...changed, ...this.addArguments(added, present)] : changed;
  }

  private addArguments(values: Record<string, unknown>, present: ReadonlyMap<string, Written>): Edit[] {
    const { argumentLine: line } = this;
    const mapping = this.mappings().at(-1);
    const inPlace = attempt(() => {
      if (mapping) return mapping.put(values);
      const at = this.words().at(-1)?.to;
      if (!line || at === undefined || this.freeForm)
        throw new CannotEdit(`${this.file}:${this.line} has no list of arguments.`);
      const text = Object.entries(values).map(([name, value]) => ` ${name}=${asWord(value)}`);
      return line.edit([{ from: at, to: at, text: text.join("") }]);
    });
    if (!(inPlace instanceof CannotEdit)) return inPlace;
    // `args` belongs to this task alone, but loses to an argument that is given beside the module.
    if (this.keyword("args") || Object.keys(values).some((name) => present.has(name))) throw inPlace;
    return this.node.put({ args: values }, this.moduleKey);
  }

  /** Sets or adds keywords such as `changed_when`. Give them all in one call. */
  setKeywords(values: Readonly<Record<string, unknown>>): Edit[] {
    return this.node.put(values);
  }

  onlyWhen(condition: string): Edit[] {
    const when = this.keyword("when");
    if (!when?.text) return when ? when.append(condition) : this.setKeywords({ when: condition });
    const end = when.text.value.trimEnd().length;
    const both = [
      { from: 0, to: 0, text: "(" },
      { from: end, to: end, text: `) and (${condition})` },
    ];
    return when.text.edit(both);
  }

  /** The new module's arguments take the place of all the old ones. */
  replaceModule(module: string, args: Readonly<Record<string, unknown>>, keywords = {}): Edit[] {
    const call = this.moduleKey === "local_action" ? { local_action: { module, ...args } } : { [module]: args };
    return this.node.replace(this.moduleKey, { ...call, ...keywords }, ["args"]);
  }

  insertBefore(tasks: readonly object[]): Edit[] {
    return this.node.insertItemsBefore(tasks);
  }

  remove(): Edit[] {
    return this.node.removeItem();
  }
}

const SECTIONS = ["pre_tasks", "tasks", "post_tasks", "handlers", "block", "rescue", "always"];

/** Every task and handler that is written in a playbook or a file of tasks, in the file's order. */
export function tasksIn(yaml: YamlFile): Task[] {
  const within = (list: YamlValue | undefined, parents: YamlValue[], isHandler: boolean): Task[] =>
    (list?.items() ?? []).flatMap((item) => {
      if (!item.isMapping) return [];
      if (!item.get("hosts") && !item.get("block")) return new Task(item.asTask(), parents, isHandler);
      return [...item.entries()]
        .filter(([key]) => SECTIONS.includes(key))
        .flatMap(([key, section]) => within(section, [item, ...parents], isHandler || key === "handlers"));
    });
  return within(YamlValue.rootOf(yaml), [], /(^|\/)handlers\//.test(yaml.file));
}
