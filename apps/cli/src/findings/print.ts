import type { Finding, FindingDetail } from "@driftsift/contract";
import { someOf } from "@driftsift/verdict";
import { diffLines } from "../report/diff-lines.ts";
import { escaped, fenced, link, sentence } from "../report/markdown-text.ts";
import { quotedDiff } from "../report/text.ts";
import { minuteOf } from "../report/wording.ts";
import { type Colors, printable } from "../terminal.ts";

interface Passage {
  readonly text: string;
  readonly diff?: readonly string[];
}

const mostLines = 400;

function standingOf(finding: Finding): string {
  const { kind, sensitive, state, resolution, until, mutedHosts, condition, ending, assignee } = finding;
  const now = condition === "present" ? "still there" : (ending?.how ?? condition);
  return [
    sensitive ? `sensitive ${kind}` : kind,
    state + (resolution ? ` (${resolution})` : "") + (until ? ` until ${minuteOf(until)}` : ""),
    mutedHosts && state !== "muted" && `muted on ${someOf(mutedHosts)}`,
    now !== resolution && now,
    assignee && `assigned to ${assignee.name}`,
  ]
    .filter(Boolean)
    .join(", ");
}

function hostsWithEndings(hosts: FindingDetail["groups"][number]["hosts"], { endings }: FindingDetail): string[] {
  const endingOf = new Map(endings.flatMap((ending) => ending.hosts.map((host) => [host, ending])));
  return hosts.map(({ name, condition }) => {
    if (condition === "present") return name;
    const { how = "unknown", commit } = endingOf.get(name) ?? {};
    return how === "unknown"
      ? `${name} (${condition})`
      : `${name} (${how}${commit ? ` at ${commit.slice(0, 8)}` : ""})`;
  });
}

function passagesOf(finding: Finding | FindingDetail, withTimeline: boolean): Passage[] {
  const place = `${finding.playbook} in ${finding.environment}, last seen ${minuteOf(finding.lastSeen.startedAt)}`;
  const about = [{ text: place }, ...(finding.reason ? [{ text: `Reason: ${finding.reason}` }] : [])];
  if (!("groups" in finding)) {
    // The summary names its hosts itself where it does not hold for all.
    const hosts = finding.summary.startsWith("On ") ? "" : `On ${someOf(finding.hosts, 5)}: `;
    return [...about, { text: hosts + finding.summary }];
  }
  const { groups, groupCount, advice, timeline } = finding;
  return [
    ...about,
    ...groups.map(({ hosts, evidence, muted }) => ({
      text: `On ${someOf(hostsWithEndings(hosts, finding), 10)}${muted ? " (muted)" : ""}: ${evidence.reason}`,
      diff: diffLines(
        evidence.units.flatMap(({ diffs }) => diffs),
        mostLines,
      ),
    })),
    ...(groupCount > groups.length ? [{ text: `${groupCount - groups.length} further edits are on its page.` }] : []),
    ...(advice ? [{ text: `Fix: ${advice.fix}` }] : []),
    ...(withTimeline ? timeline : []).map(({ at, by, text }) => ({
      text: `${minuteOf(at)}  ${by ? `${by}: ` : ""}${text}`,
    })),
  ];
}

export function findingText(finding: Finding | FindingDetail, withTimeline: boolean, colors: Colors): string {
  const { id, task, source, url } = finding;
  return [
    `${colors.bold(id)}  ${printable(task)}  ${colors.dim(printable(source ?? ""))}`.trimEnd(),
    `    ${(finding.kind === "drift" ? colors.red : colors.yellow)(printable(standingOf(finding)))}`,
    ...passagesOf(finding, withTimeline).flatMap(({ text, diff = [] }) => [
      `    ${printable(text)}`,
      ...quotedDiff(diff, colors),
    ]),
    `    ${colors.dim(printable(url))}`,
  ].join("\n");
}

export function findingMarkdown(finding: Finding | FindingDetail, withTimeline: boolean): string {
  return [
    `### ${link(escaped(finding.task), finding.url)}`,
    `${escaped(standingOf(finding))} (\`${finding.id}\`)`,
    ...passagesOf(finding, withTimeline).flatMap(({ text, diff = [] }) => [
      `- ${sentence(`\u200b${text}`)}`,
      fenced("diff", diff),
    ]),
  ]
    .filter(Boolean)
    .join("\n\n");
}
