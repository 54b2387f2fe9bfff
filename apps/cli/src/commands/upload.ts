import { fstatSync } from "node:fs";
import { oldestFirst } from "@driftsift/contract";
import { Client, compressed, RequestError } from "../delivery/client.ts";
import { Courier } from "../delivery/courier.ts";
import { destinationOf } from "../delivery/destination.ts";
import { Spool } from "../delivery/spool.ts";
import { exitStatus } from "../exit.ts";
import { type Input, inputsOf, isBystander, STANDARD_INPUT } from "../inputs.ts";
import type { ReportOptions, ServerOptions } from "../options.ts";
import { serverReports, type Uploaded } from "../report/from-server.ts";
import { evaluateGate, statusOf } from "../report/gate.ts";
import { prepareReports, publish } from "../report/publish.ts";
import { showProgress, warn } from "../terminal.ts";

export async function upload(paths: string[], options: ServerOptions & ReportOptions): Promise<number> {
  const destination = destinationOf(options);
  const inputs = paths.length > 0 ? await oldestFirst(inputsOf(paths), peekAt) : await pipedInput();
  prepareReports(options);
  const client = new Client(destination.url, options);
  const spool = new Spool();
  const courier = new Courier(client, spool, destination);
  let failure = await courier.sendSpooled();

  const uploaded: Uploaded[] = [];
  let spooled = 0;
  let unreadable = 0;
  for (const [index, input] of inputs.entries()) {
    showProgress(index, inputs.length);
    const bytes = await input.read();
    const answer = await courier.send(bytes);
    if (!(answer instanceof RequestError)) {
      for (const warning of answer.warnings) warn(`${input.name}: ${warning}`);
      uploaded.push(...answer.runs.map((run) => ({ ...run, file: input.name })));
    } else if (answer.kind === "input") {
      const skipped = isBystander(input, answer.message);
      warn(`${input.name}: ${skipped ? "Skipped, since it is not Ansible's output." : answer.message}`);
      if (!skipped) unreadable++;
    } else {
      failure = answer;
      // After a refused token a file can be sent again, but what came through a pipe cannot.
      if (answer.kind === "access" && input.name !== STANDARD_INPUT) continue;
      spool.add(destination, compressed(bytes));
      spooled++;
    }
  }
  showProgress(inputs.length, inputs.length);
  if (failure && spooled > 0) courier.announceSpooled(spooled, failure);
  else if (failure) warn(failure.message);

  const obstacles = failure ? ["a run could not be uploaded"] : [];
  if (unreadable > 0) obstacles.push("a file could not be read");
  const runs = await serverReports(client, uploaded, obstacles);
  const gate = evaluateGate(options.failOn, runs, obstacles);
  publish({ runs, gate, detail: "brief" }, options);
  if (unreadable > 0 || (inputs.length > 0 && uploaded.length === 0 && !failure)) return exitStatus.usage;
  return statusOf(gate) || (failure?.kind === "access" ? exitStatus.usage : exitStatus.passed);
}

/** A pipe can be read only once. */
const peekAt = async (input: Input) => new Blob(input.once ? [] : [await input.read()]);

/** Without a file, what is piped in is the run. With nothing there either, only the spool is sent. */
async function pipedInput(): Promise<Input[]> {
  const [input] = fstatSync(0).isCharacterDevice() ? [] : inputsOf(["-"]);
  const bytes = await input?.read();
  if (input && bytes?.length) return [{ ...input, read: async () => bytes }];
  warn("No file was given and standard input is empty, so only the spool is sent.");
  return [];
}
