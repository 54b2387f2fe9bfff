import { subject } from "../../evidence/sighting.ts";
import { readsClock } from "../../text/spans.ts";
import { became, clip } from "../../text/wording.ts";
import { argumentsOf, type Cause, snippet } from "../cause.ts";
import page from "./page.md?raw";

export const volatileContent: Cause = {
  id: "volatile-content",
  page,
  explain(change) {
    const { request, unit } = change;
    if (request.kind !== "volatile" && !(change.context.repeat && request.kind === "new")) return null;
    const { before, after } = request.noise[0] ?? request.news[0] ?? {};
    if (before && after) {
      return `What the task asks for in ${subject(change)} moves by itself from run to run: ${became(before.text, after.text)}.`;
    }
    const blind = unit.text ? "" : "; without a diff, a hand edit to it cannot be seen";
    return `The content for ${subject(change)} comes out different on every run${blind}.`;
  },
  advise(change) {
    const { request, unit, context } = change;
    const { before, after } = request.noise[0] ?? request.news[0] ?? {};
    if (!before || !after)
      return { fix: "Run with `--diff` to see which line moves, then remove, seed or store its value." };
    const offendingLine = clip(after.text, 500);
    if (unit.module.name === "cron" && /^(minute|hour): |^[\d*]/.test(after.text)) {
      const minute = "{{ 60 | random(seed=inventory_hostname) }}";
      return {
        fix: "Seed the random time with the host's name, so that each host keeps its own.",
        snippet: snippet(change, { ...argumentsOf(change, "name", "job", "user", "cron_file", "hour"), minute }),
        offendingLine,
      };
    }
    if (readsClock(before.text, after.text, context.startedAt)) {
      return {
        fix: "Take the time out of this line. If it comes from `ansible_managed`, set that to a fixed text.",
        offendingLine,
      };
    }
    return {
      fix: "Make the value in this line the same on every run: remove it, seed it, or generate it once and store it.",
      snippet: `# seeded\n"{{ 65535 | random(seed=inventory_hostname) }}"\n# generated once, then read back\n"{{ lookup('password', 'secrets/' ~ inventory_hostname) }}"\n`,
      warning: "Never seed a secret: anyone who knows the seed can work it out.",
      offendingLine,
    };
  },
};
