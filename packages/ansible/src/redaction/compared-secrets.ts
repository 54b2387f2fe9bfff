import type { Span } from "./markers.ts";
import { isSecretValue, rememberedClass } from "./secret-names.ts";

/** A quoted text, a number, or a word. */
const TOKEN = /'(?:\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?|\w+/gs;
/** `token.stdout` is as secret as `token`, but `token.rc` and `token.msg` only describe a task. */
const ABOUT_A_TASK = new Set(["rc", "msg", "stderr", "stderr_lines", "stat", "status", "changed", "failed"]);
/** Shorter numbers are counts and exit codes. */
const PIN = /^\d{4,}$/;

interface Clause {
  readonly names: string[];
  readonly literals: Span[];
}

/** Finds the literals of a Jinja expression that stand beside a secret's name, as in `db_password != 'hunter2'`. */
export function findComparedSecrets(expression: string): Span[] {
  return clausesOf(expression).flatMap(({ names, literals }) => {
    if (names.some((name) => ABOUT_A_TASK.has(name))) return [];
    const classes = [...new Set(names.map(rememberedClass))];
    return literals.filter((span) => classes.some((nameClass) => isSecretValue(nameClass, expression.slice(...span))));
  });
}

/** The parts between `and` and `or`. */
function clausesOf(expression: string): Clause[] {
  let clause: Clause = { names: [], literals: [] };
  const clauses = [clause];
  for (const { 0: token, index: start } of expression.matchAll(TOKEN)) {
    const end = start + token.length;
    if (token === "and" || token === "or") {
      clause = { names: [], literals: [] };
      clauses.push(clause);
    } else if (PIN.test(token)) clause.literals.push([start, end]);
    else if (!/^['"]/.test(token)) clause.names.push(token);
    else if (isKey(expression, start, end)) clause.names.push(token.slice(1, -1));
    else clause.literals.push([start + 1, end - 1]);
  }
  return clauses;
}

/** As in `db['password']`, and not `in['hunter2']`. */
const isKey = (expression: string, start: number, end: number): boolean =>
  expression.charAt(end) === "]" && /[\w\])](?<!\bin)\[$/.test(expression.slice(Math.max(0, start - 4), start));
