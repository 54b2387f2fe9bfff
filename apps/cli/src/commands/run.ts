import { isPull, pullDestination } from "../ansible/pull.ts";
import { type Ending, hasPlay, record } from "../ansible/record.ts";
import { openToSave } from "../ansible/save.ts";
import { Client, RequestError } from "../delivery/client.ts";
import { Courier } from "../delivery/courier.ts";
import { type Destination, destinationOf } from "../delivery/destination.ts";
import { Spool, type SpoolEntry } from "../delivery/spool.ts";
import { messageOf } from "../exit.ts";
import type { ReportOptions, ServerOptions } from "../options.ts";
import { serverReports } from "../report/from-server.ts";
import { evaluateGate, statusOf } from "../report/gate.ts";
import type { RunReport } from "../report/model.ts";
import { prepareReports, publish } from "../report/publish.ts";
import { warn } from "../terminal.ts";

/** A cancelled job is killed soon, and whoever pressed Ctrl-C wants their prompt back. */
const AFTER_INTERRUPTION = { retries: 0, timeout: 5 };

export async function run(
  command: string[],
  options: ServerOptions & ReportOptions & { readonly save?: string },
): Promise<number> {
  const destination = isPull(command) ? pullDestination(options) : destinationOf(options);
  const destinationFor = (recording: Buffer) => (isPull(command) ? pullDestination(options, recording) : destination);
  prepareReports(options);
  const save = options.save === undefined ? undefined : openToSave(options.save);
  // Recording straight into the spool means that even `kill -9` leaves the run for the next job to send.
  const spool = new Spool();
  const entry = spool.add(destination, Buffer.alloc(0), [process.pid]);
  let ending: Ending;
  try {
    const onStart = (pid: number) => {
      try {
        entry.address(destination, [process.pid, pid]);
      } catch {
        // Ansible is running by now, and the label that is there will do.
      }
    };
    ending = await record({ command, output: entry.file, format: options.format, onStart });
  } catch (error) {
    entry.remove();
    throw error;
  }

  save?.(entry.read());
  const client = new Client(destination.url, { ...options, ...(ending.interrupted && AFTER_INTERRUPTION) });
  const obstacles: string[] = [];
  const runs = await deliver(entry, destinationFor, spool, client, obstacles).catch((error) => {
    // Whatever went wrong here, the deploy is done and its status stands.
    warn(`The run could not be uploaded: ${messageOf(error)}`);
    obstacles.push("the run could not be uploaded");
    return [];
  });
  const gate = evaluateGate(options.failOn, runs, obstacles);
  publish({ runs, gate, detail: "brief" }, options);
  return ending.status || statusOf(gate);
}

async function deliver(
  entry: SpoolEntry,
  destinationFor: (recording: Buffer) => Destination,
  spool: Spool,
  client: Client,
  obstacles: string[],
): Promise<RunReport[]> {
  const bytes = entry.read();
  if (!hasPlay(bytes)) {
    entry.remove();
    warn("Nothing was recorded: Ansible started no play, or it ran where the plugin could not be loaded.");
    obstacles.push("nothing was recorded");
    return [];
  }
  const destination = destinationFor(bytes);
  const courier = new Courier(client, spool, destination);
  entry.address(destination);
  await courier.sendSpooled(entry.file);
  const answer = await courier.send(bytes);
  if (answer instanceof RequestError) {
    courier.announceSpooled(1, answer);
    obstacles.push("the run could not be uploaded");
    return [];
  }
  entry.remove();
  for (const warning of answer.warnings) warn(warning);
  return serverReports(
    client,
    answer.runs.map((uploaded) => ({ ...uploaded, file: null })),
    obstacles,
  );
}
