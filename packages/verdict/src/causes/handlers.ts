import { code } from "../text/wording.ts";
import { type Remedy, type Site, unitsIn } from "./site.ts";

/** A noisy task fires its handlers in every run, so other tasks may have got by without notifying them. */
export function withHandlersInMind(site: Site, remedy: Remedy): Remedy {
  const { task } = site;
  if (remedy.fixes.length === 0 || !task.keyword("notify")) return remedy;
  const relying = [...site.earlier, ...site.later].filter((other) => {
    const writes = unitsIn(other.results).some(({ module }) => /^(whole-file|lines)$/.test(module.kind));
    const source = writes ? other.source() : undefined;
    return source?.file === task.file && source.inherited("notify").length === 0;
  });
  if (relying.length === 0) return remedy;
  const note = `Its handlers no longer run every time. If a change by ${relying.map(({ name }) => code(name)).join(" or ")} needs them, add \`notify\` there.`;
  return {
    ...remedy,
    fixes: remedy.fixes.map((fix) => ({ ...fix, warning: [fix.warning, note].filter(Boolean).join(" ") })),
  };
}
