// A noisy task fires its handlers in every run, so other tasks may have got by without notifying them.
import { code } from "../text/wording.ts";
import { type Neighbour, type Remedy, type Site, unitsIn, type WrittenTask } from "./site.ts";

/** Words in a handler's name that name no program. */
const fillers = new Set(
  "restart reload start service server daemon config conf file the and for"
    .split(" ")
    .flatMap((word) => [word, `${word}s`, `${word}ed`]),
);

const handlersOf = (task: WrittenTask | undefined) =>
  (task?.keyword("notify")?.texts() ?? []).map(({ value }) => value);

/** `Restart NTP server` is about `/etc/default/ntpsec`, but `Restart PHP` is not about `/var/www/index.php`. */
function isAbout(handler: string, path: string): boolean {
  const programs = handler
    .replace(/^.*? : |\{\{.*?\}\}/g, " ")
    .toLowerCase()
    .match(/[a-z]{3,}/g);
  const words = path.toLowerCase().split(/[/_-]/);
  return (programs ?? []).some((name) => !fillers.has(name) && words.some((word) => word.startsWith(name)));
}

const pathsOf = (task: Neighbour) => [
  ...unitsIn(task.results).flatMap(({ target }) => target?.name ?? []),
  task.source()?.argument("dest", "path")?.text?.value ?? "",
];

const listed = (tasks: readonly Neighbour[], joiner: string) => tasks.map(({ name }) => code(name)).join(joiner);

/** A task that writes a file of the handler's program is made to notify it. The note names the other writers. */
export function withHandlersInMind(site: Site, remedy: Remedy): Remedy {
  const { task } = site;
  if (remedy.fixes.length === 0 || !task.keyword("notify")) return remedy;
  const neighbours = [...site.earlier, ...site.later];
  const relying = neighbours.filter((other) => {
    const writes = unitsIn(other.results).some(({ module }) => /^(whole-file|lines)$/.test(module.kind));
    const source = writes ? other.source() : undefined;
    return source?.file === task.file && source.inherited("notify").length === 0;
  });
  if (relying.length === 0) return remedy;

  // Every fix in the file must give a task the same list, or their edits would clash.
  const firing = neighbours
    .filter(({ results }) => unitsIn(results).some(({ status }) => status === "changed"))
    .flatMap((other) => other.source() ?? [])
    .filter(({ file }) => file === task.file);
  const fired = [...new Set([task, ...firing].flatMap(handlersOf))].sort();
  const needs = (other: Neighbour) => fired.filter((handler) => pathsOf(other).some((path) => isAbout(handler, path)));
  const notifying = relying.filter((other) => needs(other).some((handler) => handlersOf(task).includes(handler)));
  const others = relying.filter((other) => !notifying.includes(other));
  const notifyEdits = () =>
    notifying.flatMap((other) => {
      const handlers = needs(other);
      return other.source()?.setKeywords({ notify: handlers.length === 1 ? handlers[0] : handlers }) ?? [];
    });

  const notes = [
    "Its handlers no longer run every time.",
    notifying.length > 0 && `So it adds \`notify\` to ${listed(notifying, " and ")}.`,
    others.length > 0 && `If a change by ${listed(others, " or ")} needs them, add \`notify\` there.`,
  ];
  return {
    ...remedy,
    fixes: remedy.fixes.map((fix) => ({
      ...fix,
      warning: [fix.warning, ...notes].filter(Boolean).join(" "),
      edits: () => [...fix.edits(), ...notifyEdits()],
    })),
  };
}
