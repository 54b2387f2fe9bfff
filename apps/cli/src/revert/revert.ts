import { realpathSync } from "node:fs";
import { relative } from "node:path";
import { planRevert, type RevertPlan } from "@driftsift/contract";
import { someOf } from "@driftsift/verdict";
import { type FindingOptions, openFinding } from "../adopt/finding.ts";
import { Inventories } from "../adopt/inventory.ts";
import { Checkout } from "../checkout/checkout.ts";
import { exitStatus } from "../exit.ts";
import { fenced, sentence } from "../report/markdown-text.ts";
import { keepStandardErrorBlocking, print, printable } from "../terminal.ts";
import { withCheckout } from "./from-checkout.ts";

/** The plan has its own of these. Tags that are given twice add up, and would widen the run. */
const NARROWS = /^(-[lt]|--(limit|tags))$/;
const isDropped = (word: string, index: number, words: readonly string[]) =>
  NARROWS.test(word) || NARROWS.test(words[index - 1] ?? "") || /^(-C|--check|--(limit|tags)=.*|-[lt].+)$/s.test(word);

function sectionsOf({
  command,
  alsoChanges,
  alsoRuns,
  handlers,
  notes,
}: RevertPlan): [heading: string, items: string[]][] {
  const at = (source: string | null) => (source ? ` (${source})` : "");
  const lists: [string, string[]][] = [
    [
      "It also changes:",
      alsoChanges.map(({ task, source, verdict, hosts }) => `${task}${at(source)}: ${verdict} on ${someOf(hosts)}`),
    ],
    ["It also runs these, which a check cannot predict:", alsoRuns.map(({ task, source }) => task + at(source))],
    ["It sets off these handlers:", handlers.map(({ task, hosts }) => `${task} on ${someOf(hosts)}`)],
  ];
  const shown = lists.filter(([, items]) => items.length > 0);
  const quiet =
    command && shown.length === 0 ? ["By the last run, it changes nothing else and sets off no handler."] : [];
  return [...shown, ...[...quiet, ...notes].map((note): [string, string[]] => [note, []])];
}

/** As text it is a shell script: the command, and comments. */
function formatted(plan: RevertPlan, format: FindingOptions["format"]): string {
  if (format === "json") return JSON.stringify(plan, null, 2);
  const command = plan.command === null ? [] : [plan.command];
  const sections = sectionsOf(plan);
  if (format === "markdown") {
    const blocks = sections.map(([heading, items]) =>
      [sentence(heading), ...items.map((item) => `- ${sentence(item)}`)].join("\n"),
    );
    return [fenced("sh", command), ...blocks].filter(Boolean).join("\n\n");
  }
  const comments = sections.flatMap(([heading, items]) => [`# ${heading}`, ...items.map((item) => `#   ${item}`)]);
  return [...command, ...comments].map(printable).join("\n");
}

export async function revert(id: string, command: string[], options: FindingOptions): Promise<number> {
  const { finding, outline: recorded } = await openFinding(id, options);
  const outline = options.inventory ? { ...recorded, inventory: [options.inventory] } : recorded;
  const checkout = new Checkout();
  const inventories = new Inventories(checkout, outline, finding.environment, []);
  const completed = withCheckout(checkout, outline, inventories);
  const start = command.length > 0 ? command.filter((word, index) => !isDropped(word, index, command)) : undefined;
  // The user's own paths are from where they stand.
  const folder =
    start || options.inventory ? "" : relative(realpathSync(checkout.folder), realpathSync(inventories.workingFolder));
  // Under `| sh`, Ansible starts before this process has ended.
  keepStandardErrorBlocking();
  print(`${formatted(planRevert(completed, { start, folder }), options.format)}\n`);
  return exitStatus.passed;
}
