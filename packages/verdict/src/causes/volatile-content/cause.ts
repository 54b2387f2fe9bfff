import { quoted, subject } from "../../evidence/about.ts";
import type { Case } from "../../evidence/case.ts";
import { wouldGainFromDiff } from "../../evidence/recall.ts";
import { readsClock } from "../../text/clock.ts";
import { became } from "../../text/wording.ts";
import { adviceOf, type Cause, moduleAdvice, offending } from "../cause.ts";
import page from "./page.md?raw";

interface Values {
  /** The line that moves, where the output shows one. */
  readonly moved: { readonly before: string; readonly after: string; readonly isTime: boolean } | null;
  readonly hasDiff: boolean;
  readonly lacksDiff?: boolean;
  /** What moves is the path of a temporary folder, or of the job's checkout. */
  readonly path?: "temporary" | "checkout";
}

function pathIn({ unit, recording }: Case, line: string): Values["path"] {
  const paths = line.match(/\/[^\s"',:;]+/g) ?? [];
  const { scratch, checkout } = recording;
  if (paths.some((path) => scratch.holds(unit.host, path))) return "temporary";
  return checkout && line.includes(checkout) ? "checkout" : undefined;
}

const id = "volatile-content";

export default {
  id,
  page,
  traits: { teaches: "volatile" },
  test(change) {
    const { request, unit, context } = change;
    if (request.kind !== "volatile" && !(context.repeat && request.kind === "new")) return null;
    const { before, after } = request.noise[0] ?? request.news[0] ?? {};
    const hasDiff = unit.text !== null;
    if (!before || !after) return { moved: null, hasDiff, lacksDiff: wouldGainFromDiff(change) };
    const isTime = readsClock(before.text, after.text, context.startedAt);
    return {
      moved: { before: quoted(before.text), after: quoted(after.text), isTime },
      hasDiff,
      path: pathIn(change, after.text),
    };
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
    if (!moved) {
      const look = values.lacksDiff
        ? "Run with `--diff` to see which line moves"
        : "Compare what two runs write to find the value that moves";
      return { fix: `${look}, then remove, seed or store it.` };
    }
    const line = offending(moved.after);
    if (values.path === "checkout")
      return {
        fix: "The path lies in the job's checkout, which is new in every run. Use a fixed folder, or `changed_when: false` if it is only the job's own output.",
        ...line,
      };
    if (values.path)
      return {
        ...adviceOf({
          fix: "The task works in a temporary path, which is new in every run. If nothing of it stays on the host, tell Ansible that this is no change.",
          keywords: { changed_when: false },
        }),
        ...line,
      };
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
