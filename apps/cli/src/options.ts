import { Command, InvalidArgumentError, Option } from "commander";
import { warn } from "./terminal.ts";

const gateNames = [
  "drift",
  "new-drift",
  "sensitive-drift",
  "undecided",
  "new-noise",
  "noise",
  "silenced",
  "blind-spots",
  "overdue",
] as const;
export type GateName = (typeof gateNames)[number];

const formats = ["text", "json", "junit", "sarif", "markdown"] as const;
export type ReportFormat = (typeof formats)[number];

export interface ReportOptions {
  readonly failOn?: readonly GateName[];
  readonly format: ReportFormat;
  readonly report?: readonly { readonly format: ReportFormat; readonly file: string }[];
}

export interface DeclaredOptions {
  readonly playbook?: string;
  readonly mode?: "check" | "apply";
  readonly fresh?: boolean;
}

export interface ConnectionOptions {
  readonly url?: string;
  readonly token?: string;
  readonly project?: string;
  readonly retries: number;
  readonly timeout: number;
}

export interface ServerOptions extends DeclaredOptions, ConnectionOptions {
  readonly environment?: string;
  readonly host?: string;
  readonly commit?: string;
  readonly branch?: string;
  readonly ciUrl?: string;
  readonly detect: boolean;
}

function gates(list: string, earlier: readonly GateName[] = []): GateName[] {
  const named = list.split(/[\s,]+/).filter(Boolean);
  if (named.length === 0) throw new InvalidArgumentError(`Name at least one of ${gateNames.join(", ")}.`);
  const chosen = named.map((name) => {
    const gate = gateNames.find((known) => known === (name === "blind" ? "blind-spots" : name));
    if (!gate) throw new InvalidArgumentError(`Choose from ${gateNames.join(", ")}.`);
    return gate;
  });
  return [...new Set([...earlier, ...chosen])];
}

function reportFile(value: string, earlier: ReportOptions["report"] = []): ReportOptions["report"] {
  const [, name, file] = /^(\w+)=(.+)$/s.exec(value) ?? [];
  const format = formats.find((known) => known === name);
  if (!format || !file) throw new InvalidArgumentError(`Write FORMAT=FILE, with one of ${formats.join(", ")}.`);
  return [...earlier, { format, file }];
}

const wholeNumber = (least: number, fallback: number) => (value: string) => {
  // CI systems pass an unset variable as an empty value.
  if (value === "") return fallback;
  if (!/^\d{1,6}$/.test(value) || Number(value) < least) {
    throw new InvalidArgumentError(`Give a whole number from ${least}.`);
  }
  return Number(value);
};

export function addReportOptions(command: Command): Command {
  return command
    .optionsGroup("Gates and reports:")
    .option("--fail-on <gates>", `exit 10 on any of: ${gateNames.join(", ")}`, gates)
    .addOption(new Option("--format <format>", "what to print").choices(formats).default("text"))
    .option("--report <format=file>", "also write a report to a file; repeatable", reportFile);
}

export function addDeclaredOptions(command: Command): Command {
  return command
    .optionsGroup("About the run:")
    .option("--playbook <name>", "the playbook's name (default: its file name)")
    .addOption(new Option("--mode <mode>", "whether it was a dry run (default: detected)").choices(["check", "apply"]))
    .option("--fresh", "the hosts were rebuilt for this run");
}

const fromEnvironment = (flags: string, description: string, name: string) =>
  new Option(flags, description).env(`DRIFTSIFT_${name}`);

/** `token` says which one the command needs. */
export function addConnectionOptions(command: Command, token = "an upload token"): Command {
  const numeric = (option: Option, least: number, fallback: number) =>
    option.argParser(wholeNumber(least, fallback)).default(fallback);
  return command
    .optionsGroup("Server:")
    .addOption(fromEnvironment("--project <name>", "the project on the server", "PROJECT"))
    .addOption(fromEnvironment("--url <url>", "the server's address", "URL"))
    .addOption(fromEnvironment("--token <token>", `${token}; prefer the variable`, "TOKEN"))
    .addOption(numeric(fromEnvironment("--retries <count>", "further tries after a failure", "RETRIES"), 0, 3))
    .addOption(numeric(fromEnvironment("--timeout <seconds>", "for a request, retries included", "TIMEOUT"), 1, 60));
}

export function addServerOptions(command: Command): Command {
  addDeclaredOptions(command)
    .addOption(fromEnvironment("--environment <name>", "such as production or staging", "ENVIRONMENT"))
    .addOption(
      fromEnvironment(
        "--host <name>",
        "the name of the host that Ansible calls localhost (default: this machine, for ansible-pull)",
        "HOST_NAME",
      ),
    )
    .option("--commit <sha>", "default: from CI or git")
    .option("--branch <name>", "default: from CI or git")
    .option("--ci-url <url>", "the job's page (default: from CI)")
    .option("--no-detect", "take nothing from CI or git, as for a backlog of old runs");
  return addConnectionOptions(command);
}

/** Takes the rest of `run`'s flags, so that a script can pass the same to each command. Help lists those in `used`. */
export function addOtherFlagsOfRun(command: Command, used: readonly string[] = []): Command {
  const others = addServerOptions(new Command()).options.filter(
    (option) => !command.options.some(({ long }) => long === option.long),
  );
  for (const option of others) command.addOption(option.hideHelp(!used.includes(option.name())));
  const ignoresHost = others.some((option) => option.name() === "host" && option.hidden);
  return command.hook("preAction", () => {
    if (ignoresHost && command.getOptionValueSource("host") === "cli")
      warn(`--host has no effect on ${command.name()}. To narrow the hosts, use --limit.`);
  });
}
