import { quoted, subject } from "../../evidence/about.ts";
import { readsClock } from "../../text/spans.ts";
import { became } from "../../text/wording.ts";
import { adviceOf, type Cause, moduleAdvice, offending } from "../cause.ts";
import page from "./page.md?raw";

interface Values {
  /** The line that moves, where the output shows one. */
  readonly moved: { readonly before: string; readonly after: string; readonly isTime: boolean } | null;
  readonly hasDiff: boolean;
}

const id = "volatile-content";

export default {
  id,
  page,
  traits: { teaches: "volatile" },
  test({ request, unit, context }) {
    if (request.kind !== "volatile" && !(context.repeat && request.kind === "new")) return null;
    const { before, after } = request.noise[0] ?? request.news[0] ?? {};
    const hasDiff = unit.text !== null;
    if (!before || !after) return { moved: null, hasDiff };
    const isTime = readsClock(before.text, after.text, context.startedAt);
    return { moved: { before: quoted(before.text), after: quoted(after.text), isTime }, hasDiff };
  },
  reason(values) {
    const { moved, hasDiff } = values;
    if (moved)
      return `What the task asks for in ${subject(values)} moves by itself from run to run: ${became(moved.before, moved.after)}.`;
    const blind = hasDiff ? "" : "; without a diff, a hand edit to it cannot be seen";
    return `The content for ${subject(values)} comes out different on every run${blind}.`;
  },
  advise(values) {
    const { moved } = values;
    if (!moved) return { fix: "Run with `--diff` to see which line moves, then remove, seed or store its value." };
    const line = offending(moved.after);
    if (moved.isTime)
      return {
        fix: "Take the time out of this line. If it comes from `ansible_managed`, set that to a fixed text.",
        ...line,
      };
    const described = moduleAdvice(values, id);
    if (described) return { ...adviceOf(described), ...line };
    return {
      fix: "Make the value in this line the same on every run: remove it, seed it, or generate it once and store it.",
      snippet: `# seeded\n"{{ 65535 | random(seed=inventory_hostname) }}"\n# generated once, then read back\n"{{ lookup('password', 'secrets/' ~ inventory_hostname) }}"\n`,
      warning: "Never seed a secret: anyone who knows the seed can work it out.",
      ...line,
    };
  },
} satisfies Cause<Values>;
