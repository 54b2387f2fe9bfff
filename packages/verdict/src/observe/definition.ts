// What the plugin recorded of a task as its author wrote it. With these, nothing of it has to be inferred.
import { type Json, objectOf, type TaskHints } from "@driftsift/ansible";

export const asksAboutChange = /\bis (not )?changed?\b|\.changed\b|\|\s*changed\b|['"]changed['"]\s*[\])]/;
export const asksAboutProbe =
  /\.(rc|std(out|err)\w*|stat|exists|status|json|matched|content|found)\b|is (not )?(failed|succe)/;
/** Facts that say what is on the host, as against what kind of host it is. */
const factOfState =
  /\b(ansible_local|getent_\w+|ansible_(mounts|lvm|selinux)|ansible_facts(\.|\[['"])(packages|services|mounts|getent))/;

export interface Definition<Task> {
  readonly digest: string;
  readonly when: readonly string[];
  /** The tasks whose `changed` its conditions ask about. */
  readonly afterChangeOf: readonly Task[];
  /** A condition asks what is on the host. */
  readonly probes: boolean;
  /** Its items are what another task found. */
  readonly loopsOverResult: boolean;
  readonly rescue: boolean;
  /** The variables that its arguments and loop name. */
  readonly variables: readonly string[];
}

export const variablesIn = (expression: string) =>
  expression.replace(/'[^']*'|"[^"]*"/g, "").match(/(?<![\w.])[A-Za-z_]\w*/g) ?? [];

/** Reads definitions in the order of the run, since a task can only ask about those before it. */
export class Definitions<Task> {
  /** By variable: the task that registered it, or on whose result a fact was built. */
  readonly #sources = new Map<string, Task>();

  read(hints: TaskHints | undefined): Definition<Task> | null {
    if (!hints?.argumentsDigest) return null;
    const { when = [], loop = "", variables = [] } = hints;
    const tasksIn = (expression: string) => variablesIn(expression).flatMap((name) => this.#sources.get(name) ?? []);
    const probes = (condition: string) =>
      asksAboutProbe.test(condition) ||
      factOfState.test(condition) ||
      (tasksIn(condition).length > 0 && !asksAboutChange.test(condition));
    return {
      digest: hints.argumentsDigest,
      when,
      afterChangeOf: when.filter((condition) => asksAboutChange.test(condition)).flatMap(tasksIn),
      probes: when.some(probes),
      loopsOverResult: tasksIn(loop).length > 0,
      rescue: hints.rescue === true,
      variables,
    };
  }

  /** Notes the variables that a task has set. */
  add(task: Task, hints: TaskHints | undefined, facts: Json | undefined): void {
    const built = hints?.variables?.flatMap((name) => this.#sources.get(name) ?? [])[0];
    if (built) for (const name in objectOf(facts)) this.#sources.set(name, built);
    if (hints?.register) this.#sources.set(hints.register, task);
  }
}
