import type { Finding, FindingDetail } from "@driftsift/contract";
import { Client, fromServer } from "../delivery/client.ts";
import { projectOf, serverOf } from "../delivery/destination.ts";
import { exitStatus, UsageError } from "../exit.ts";
import { decisions, type FindingsOptions, memberNamed } from "../findings/decisions.ts";
import { findingIdIn } from "../findings/finding-id.ts";
import { findingMarkdown, findingText } from "../findings/print.ts";
import { colorsFor, print, warn } from "../terminal.ts";

async function detailOf(client: Client, id: string): Promise<FindingDetail> {
  const detail = await client.call("GET /findings/:id", { params: { id } });
  await client.fillInOmitted(detail.groups);
  return detail;
}

async function detailsOf(client: Client, ids: readonly string[]): Promise<FindingDetail[]> {
  const details: FindingDetail[] = [];
  for (const id of ids) details.push(await detailOf(client, id));
  return details;
}

/** A finding carries only its first groups, so where the host is in none of them, it stays whole. */
function asOnHost(detail: FindingDetail, host: string): FindingDetail {
  const groups = detail.groups.filter(({ hosts }) => hosts.some(({ name }) => name === host));
  return groups.length ? { ...detail, groups, groupCount: groups.length } : detail;
}

async function list(client: Client, options: FindingsOptions): Promise<Finding[]> {
  const project = projectOf(options);
  const { state, kind, environment, playbook, host } = options;
  const assignee = options.assignee && ((await memberNamed(client, project, options.assignee)) ?? "none");
  const query = {
    state: state === "all" ? undefined : state,
    kind: kind === "all" ? undefined : kind,
    ...{ environment: environment || undefined, playbook, host, assignee },
  };
  const found = await client.all("GET /projects/:project/findings", { params: { project }, query });
  if (!options.diff) return found;
  const details = await detailsOf(
    client,
    found.map(({ id }) => id),
  );
  return host ? details.map((detail) => asOnHost(detail, host)) : details;
}

async function comment(client: Client, words: readonly string[], options: FindingsOptions): Promise<Finding[]> {
  const [ids, text] = options.text ? [words, options.text] : [words.slice(0, 1), words.slice(1).join(" ")];
  if (!text.trim()) throw new UsageError('Give the comment: driftsift findings comment FINDING "TEXT".');
  for (const id of ids.map(findingIdIn))
    await client.call("POST /findings/:id/comments", { params: { id }, body: { text } });
  return detailsOf(client, ids.map(findingIdIn));
}

/** To all of them, or to none. */
async function decide(
  client: Client,
  action: string,
  ids: readonly string[],
  options: FindingsOptions,
): Promise<Finding[]> {
  const project = options.project || (await client.call("GET /findings/:id", { params: { id: ids[0] ?? "" } })).project;
  const edit = (await decisions.get(action)?.(options, (given) => memberNamed(client, project, given))) ?? {};
  const body = { findings: ids.map((id) => ({ id })), edit };
  const { items } = await client.call("PATCH /projects/:project/findings", { params: { project }, body });
  for (const warning of new Set(items.flatMap(({ warnings }) => warnings))) warn(warning);
  return items;
}

function act(client: Client, action: string, words: readonly string[], options: FindingsOptions): Promise<Finding[]> {
  const actions = ["list", "show", "comment", ...decisions.keys()];
  if (!actions.includes(action)) throw new UsageError(`Choose an action from ${actions.join(", ")}.`);
  if (action === "list") return list(client, options);
  if (words.length === 0) throw new UsageError(`Name the finding: driftsift findings ${action} FINDING.`);
  if (action === "comment") return comment(client, words, options);
  const ids = [...new Set(words.map(findingIdIn))];
  return action === "show" ? detailsOf(client, ids) : decide(client, action, ids, options);
}

function printed(found: readonly Finding[], action: string, { format, environment }: FindingsOptions): string {
  if (format === "json") return JSON.stringify({ items: found }, null, 2);
  if (found.length === 0) return `No finding matches${environment ? ` in ${environment}` : ""}.`;
  const withTimeline = action === "show" || action === "comment";
  const colors = colorsFor(process.stdout);
  return found
    .map((each) => (format === "text" ? findingText(each, withTimeline, colors) : findingMarkdown(each, withTimeline)))
    .join("\n\n");
}

export async function findings(given: string, words: string[], options: FindingsOptions): Promise<number> {
  const action = given === "ack" ? "acknowledge" : given;
  const client = new Client(serverOf(options, "a token with the scope read, or review to decide"), options);
  const found = await fromServer(act(client, action, words, options));
  print(`${printed(found, action, options)}\n`);
  return exitStatus.passed;
}
