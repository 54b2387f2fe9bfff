import { type Command, Option } from "commander";
import { examples, finish } from "./command-line.ts";
import { addConnectionOptions, addOtherFlagsOfRun } from "./options.ts";

function addFindingOptions(command: Command): Command {
  command
    .argument("<finding>", "the finding's id, or the address of its page")
    .option("--limit <hosts>", "only these of the finding's hosts, separated by commas")
    .option("-i, --inventory <source>", "the hosts' inventory (default: from the run, or the checkout)")
    .addOption(new Option("--format <format>", "what to print").choices(["text", "json", "markdown"]).default("text"));
  return addOtherFlagsOfRun(addConnectionOptions(command, "a token with the scope read"));
}

/** The two ways out of a hand edit. */
export function addDriftCommands(program: Command): void {
  addFindingOptions(
    program
      .command("adopt")
      .option("--write", "edit the checkout, in place of printing a patch")
      .option("--all-hosts", "make the edit what every host should have"),
  )
    .summary("make git agree with a hand edit")
    .description("Make git agree with a hand edit, for the hosts that have it. Run it in the checkout.")
    .argument("[command...]", "Ansible's command line, after --, to prove the patch with a check of those hosts")
    .addHelpText(
      "after",
      examples(
        "driftsift adopt 5f0c2a9be417c81d | git apply",
        "driftsift adopt 5f0c2a9be417c81d --write -- ansible-playbook site.yml",
      ),
    )
    .action((id, command, options) =>
      finish(async () => (await import("./adopt/adopt.ts")).adopt(id, command, options)),
    );

  addFindingOptions(program.command("revert"))
    .summary("print the narrowest command that undoes a hand edit")
    .description("Print the narrowest command that undoes a hand edit, and what else it would do. Nothing is run.")
    .argument("[command...]", "your usual command line, after --, to narrow in place of the run's")
    .addHelpText(
      "after",
      examples(
        "driftsift revert 5f0c2a9be417c81d",
        "driftsift revert 5f0c2a9be417c81d -- ansible-playbook -i production site.yml -K",
      ),
    )
    .action((id, command, options) =>
      finish(async () => (await import("./revert/revert.ts")).revert(id, command, options)),
    );
}
