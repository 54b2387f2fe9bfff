import type { NoiseItem } from "@driftsift/contract";
import { counted } from "@driftsift/verdict";
import { inUtc } from "../time.ts";
import { asCsv } from "./csv.ts";
import { codeBlock, document, sentence, streamOf, text } from "./markdown.ts";

export const noiseAsCsv = (items: readonly NoiseItem[]) =>
  asCsv(
    [
      ...["task", "source", "playbook", "environment", "role", "module", "cause", "status", "since", "frequency"],
      ...["hosts", "cost", "offendingLine", "fix", "snippet", "warning", "installed", "fixCommand"],
    ],
    items.map((item) => ({
      ...item,
      since: item.since.at,
      cost: item.cost.summary,
      installed: item.installed?.name ?? null,
    })),
  );

export function noiseAsMarkdown(project: string, items: readonly NoiseItem[]): string {
  const sections = items.flatMap((item) => [
    `## ${text(item.task)}`,
    [
      `- Where: ${item.source ? `${text(item.source)} (${streamOf(item)})` : streamOf(item)}`,
      `- Cause: \`${item.cause}\`, ${item.frequency}, on ${counted(item.hosts, "host")}`,
      `- Status: ${item.status} since ${inUtc(item.since.at)}`,
      `- Cost: ${sentence(item.cost.summary)}`,
    ].join("\n"),
    item.offendingLine && codeBlock(item.offendingLine, "text"),
    `Fix: ${sentence(item.fix)}`,
    item.snippet && codeBlock(item.snippet, "yaml"),
    item.warning && `Warning: ${sentence(item.warning)}`,
    item.installed && `It is in the installed ${item.installed.kind} ${text(item.installed.name)}.`,
    item.fixCommand && codeBlock(item.fixCommand, "sh"),
  ]);
  return document([`# Flaky-changed report: ${text(project)}`, !items.length && "No task matches.", ...sections]);
}
