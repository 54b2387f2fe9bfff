import { type Command, Option } from "commander";
import { examples, finish } from "./command-line.ts";
import { addConnectionOptions, addOtherFlagsOfRun } from "./options.ts";

const choice = (flags: string, description: string, choices: string) =>
  new Option(flags, description).choices(choices.split(" "));

export function addFindingsCommand(program: Command): void {
  const command = program
    .command("findings")
    .description("list and show findings, and decide on them")
    .argument("[action]", "list, show, acknowledge, mute, assign, comment, close or reopen", "list")
    .argument("[finding...]", "ids, or links to findings")
    .addOption(choice("--format <format>", "what to print", "text json markdown").default("text"))
    .optionsGroup("Listing:")
    .addOption(
      choice(
        "--state <state>",
        "unresolved is open or acknowledged",
        "unresolved open acknowledged muted closed all",
      ).default("unresolved"),
    )
    .addOption(
      choice(
        "--kind <kind>",
        "needs-review is all but noise",
        "needs-review drift undecided silenced noise all",
      ).default("needs-review"),
    )
    .addOption(new Option("--environment <name>", "only this environment").env("DRIFTSIFT_ENVIRONMENT"))
    .option("--playbook <name>", "only this playbook")
    .option("--host <name>", "only this host; with mute, the hosts to mute it on, between commas")
    .option("--assignee <person>", "an address, a name or none")
    .option("--diff", "with their diffs")
    .optionsGroup("Deciding:")
    .option("--reason <text>", "why; mute needs one")
    .option("--until <when>", "when a mute ends: a date, or a span such as 12h, 7d or 2w")
    .addOption(choice("--resolution <how>", "how it was closed", "reverted adopted expected"))
    .option("--to <person>", "whom to assign it to: an address, a name or none")
    .option("--text <text>", "the comment");
  addOtherFlagsOfRun(addConnectionOptions(command, "a token with the scope read, or review to decide"))
    .addHelpText(
      "after",
      examples(
        "driftsift findings --host web1 --diff",
        "driftsift findings show FINDING",
        'driftsift findings mute FINDING --reason "Until the vendor patch" --until 7d',
        "driftsift findings close FINDING --resolution reverted",
      ),
    )
    .action((action, ids, options) =>
      finish(async () => (await import("./commands/findings.ts")).findings(action, ids, options)),
    );
}
