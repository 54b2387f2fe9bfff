import { basename } from "node:path";
import { type Plan, planCaveats } from "@driftsift/contract";
import { hasPlay, recordInMemory } from "../ansible/record.ts";
import { Client, RequestError } from "../delivery/client.ts";
import { type Destination, destinationOf } from "../delivery/destination.ts";
import { exitStatus, UsageError } from "../exit.ts";
import type { ReportOptions, ServerOptions } from "../options.ts";
import { baseCaveats, writtenAmong } from "../plan/checkout.ts";
import { keepComment } from "../plan/comment.ts";
import { planMarkdown } from "../plan/markdown.ts";
import { planReport } from "../plan/report.ts";
import { planText } from "../plan/text.ts";
import { statusOf } from "../report/gate.ts";
import { prepareReports, publish } from "../report/publish.ts";
import { warn } from "../terminal.ts";

type PlanOptions = ServerOptions & ReportOptions & { readonly comment?: boolean; readonly recheck: boolean };

/** GitHub drops a job's summary beyond 1 MiB, and other steps write to it too. */
const mostBytesOfReport = 500_000;

/** Where the flags cannot be placed for sure, the hosts might be changed. */
function asCheck(command: readonly string[]): string[] {
  const at = command.findIndex((word) => /^ansible-playbook(-[\d.]+)?$/.test(basename(word)));
  if (at < 0)
    throw new UsageError("plan adds --check and --diff after the word ansible-playbook, and this command has none.");
  return command.toSpliced(at + 1, 0, "--check", "--diff");
}

async function planFrom(
  first: Buffer,
  again: (() => Promise<Buffer>) | null,
  { url, project, query }: Destination,
  options: PlanOptions,
): Promise<Plan> {
  const client = new Client(url, options);
  const ask = (body: Buffer, written?: string) =>
    client.call("POST /projects/:project/plans", { params: { project }, query: { ...query, written }, body });
  let answer = await ask(first);
  const written = writtenAmong(answer.doubts.times);
  const second = answer.doubts.recheck && again ? await again() : Buffer.alloc(0);
  if (second.length + written.length > 0) answer = await ask(Buffer.concat([first, second]), written.join("\n"));
  for (const warning of answer.warnings) warn(warning);
  return answer.plan;
}

export async function plan(given: string[], options: PlanOptions): Promise<number> {
  const destination = destinationOf({ ...options, mode: undefined, fresh: undefined });
  const command = asCheck(given);
  prepareReports(options);
  const check = () => recordInMemory({ command, format: options.format });
  let { ending, bytes } = await check();
  if (ending.interrupted) return ending.status;

  async function again(): Promise<Buffer> {
    warn("Checking a second time, to see whether what the branch asks for moves by itself. --no-recheck skips this.");
    const second = await check();
    if (second.ending.interrupted) ending = second.ending;
    return second.bytes && hasPlay(second.bytes) && !ending.interrupted ? second.bytes : Buffer.alloc(0);
  }

  let made: Plan | null = null;
  let failure: RequestError | undefined;
  try {
    if (bytes && hasPlay(bytes)) made = await planFrom(bytes, options.recheck ? again : null, destination, options);
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    failure = error;
  }
  if (ending.interrupted) return ending.status;

  const why = failure?.message ?? "Ansible started no play. Its log says why.";
  if (!made && options.format !== "text") warn(why);
  const report = planReport(
    made,
    made ? [...planCaveats(made), ...baseCaveats(made, process.env)] : [why],
    options.failOn,
  );
  const { outcome, reasons } = report.gate;
  publish(report, options, {
    text: (_, colors) => planText(report, colors),
    markdown: () => planMarkdown(report, mostBytesOfReport),
    json: () => `${JSON.stringify({ plan: made, caveats: report.caveats, gate: { outcome, reasons } }, null, 2)}\n`,
  });
  if (options.comment) {
    const playbooks = options.playbook ?? given.filter((word) => /^[^-@].*\.ya?ml$/.test(word));
    const subject = JSON.stringify([destination.project, options.environment, playbooks]);
    await keepComment(subject, (bytes) => planMarkdown(report, bytes));
  }
  const wasRefused = failure !== undefined && failure.kind !== "outage";
  return ending.status || statusOf(report.gate) || (wasRefused ? exitStatus.usage : exitStatus.passed);
}
