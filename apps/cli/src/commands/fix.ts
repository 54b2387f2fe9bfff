import { Checkout } from "../checkout/checkout.ts";
import { CannotEdit } from "../checkout/edit.ts";
import { changesOf, patchOf } from "../checkout/patch.ts";
import { writeChanges } from "../checkout/write.ts";
import { RequestError } from "../delivery/client.ts";
import { exitStatus, UsageError } from "../exit.ts";
import { applierOf, Interrupted, type Outcome } from "../fix/hosts.ts";
import { distinct, type NoisyTask } from "../fix/noisy-task.ts";
import { printFixReport } from "../fix/print.ts";
import { noisyIn, prove } from "../fix/prove.ts";
import { dropClashes, editsOf, type Repair, repairOf, withoutProof } from "../fix/repair.ts";
import { savedNoise } from "../fix/saved-noise.ts";
import { serverNoise } from "../fix/server-noise.ts";
import { summaryOf } from "../fix/summary.ts";
import type { ReportOptions, ServerOptions } from "../options.ts";
import { evaluateGate, statusOf } from "../report/gate.ts";
import type { Gate, RunReport } from "../report/model.ts";
import { prepareReports } from "../report/publish.ts";
import { warn } from "../terminal.ts";

type FixOptions = ServerOptions & ReportOptions & { readonly write?: boolean; readonly task?: readonly string[] };

interface Operands {
  readonly files: readonly string[];
  readonly command: readonly string[];
}

interface Result {
  readonly repairs: readonly Repair[];
  /** What the gates judge: the hosts' last run, or else the noise that is left. */
  readonly reports: readonly RunReport[];
  readonly fault?: Gate;
}

export async function fix(operands: Operands, options: FixOptions): Promise<number> {
  if (/(^|\/)ansible-\w+$/.test(operands.files[0] ?? "")) throw new UsageError("Ansible's command line goes after --.");
  const asksServer = operands.files.length + operands.command.length === 0;
  if (asksServer && options.failOn?.some((gate) => gate !== "noise"))
    throw new UsageError("The server's flaky-changed report can only be gated with --fail-on noise.");
  prepareReports(options);
  try {
    const checkout = new Checkout();
    const { repairs, reports, fault } = await (operands.command.length > 0 ? proved : unproved)(
      checkout,
      operands,
      options,
    );
    const changes = changesOf(checkout, editsOf(repairs));
    if (options.write) await writeChanges(checkout, changes);
    const nothingToJudge = asksServer && reports.length === 0;
    const gate = fault ?? evaluateGate(nothingToJudge ? undefined : options.failOn, reports, []);
    const written = options.write === true && changes.length > 0;
    printFixReport(
      { patch: patchOf(changes), written, tasks: repairs.map(summaryOf) },
      { runs: reports, gate, detail: "full" },
      options,
      fault,
    );
    return statusOf(gate);
  } catch (error) {
    if (!(error instanceof Interrupted || error instanceof CannotEdit || error instanceof RequestError)) throw error;
    warn(error.message);
    if (error instanceof Interrupted) return error.status;
    return error instanceof RequestError && error.kind === "outage" ? exitStatus.gateUnknown : exitStatus.usage;
  }
}

const isNamed = ({ id, finding: { task } }: NoisyTask, name: string) =>
  name === id || name === task || task.endsWith(` : ${name}`);

const wantedBy =
  ({ task: names }: FixOptions) =>
  (noisy: NoisyTask) =>
    names?.some((name) => isNamed(noisy, name)) ?? true;

function chosen(noisy: readonly NoisyTask[], options: FixOptions): NoisyTask[] {
  const unknown = options.task?.find((name) => !noisy.some((each) => isNamed(each, name)));
  if (unknown !== undefined) throw new UsageError(`No noisy task has the name or id ${unknown}.`);
  return noisy.filter(wantedBy(options));
}

async function unproved(checkout: Checkout, { files }: Operands, options: FixOptions): Promise<Result> {
  const { noisy, reports } = files.length > 0 ? await savedNoise(files, options) : await serverNoise(options);
  const repairs = distinct(chosen(noisy, options)).map((task) => withoutProof(repairOf(checkout, task)));
  dropClashes(checkout, repairs);
  const fixed = new Set(repairs.filter(({ fixes }) => fixes.length > 0).map((repair) => repair.noisy.finding.source));
  const isLeft = ({ kind, source }: RunReport["findings"][number]) => kind !== "noise" || !fixed.has(source);
  return { repairs, reports: reports.map((report) => ({ ...report, findings: report.findings.filter(isLeft) })) };
}

async function proved(checkout: Checkout, { files, command }: Operands, options: FixOptions): Promise<Result> {
  const applyTwice = applierOf(checkout, command);
  const saved = files.length > 0 ? (await savedNoise(files, options)).noisy : [];
  warn("This applies the playbook several times, as it is and with a patch, and so changes its hosts.");
  const resultOf = ({ judged, fault }: Outcome, repairs: readonly Repair[]): Result => ({
    repairs: fault ? [] : repairs,
    reports: judged.map(({ report }) => report),
    fault,
  });
  const { last: before } = await applyTwice([], () => false);
  if (before.fault) return resultOf(before, []);
  const noisy = chosen(distinct([...noisyIn(before), ...saved]), options);
  const { repairs, last } = await prove(checkout, applyTwice, before, noisy, wantedBy(options));
  return resultOf(last, repairs);
}
