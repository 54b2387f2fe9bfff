import type { Command } from "commander";
import { examples, finish } from "./command-line.ts";
import { addConnectionOptions, addOtherFlagsOfRun, addReportOptions } from "./options.ts";

/** The parser drops the `--`, so what came behind it is counted from the end. */
function filesAndCommand(operands: readonly string[]): { files: string[]; command: string[] } {
  const dashes = process.argv.indexOf("--");
  const split = operands.length - (dashes < 0 ? 0 : process.argv.length - dashes - 1);
  return { files: operands.slice(0, split), command: operands.slice(split) };
}

export function addRepairCommands(program: Command): void {
  const fix = program
    .command("fix")
    .summary("write a patch that makes noisy tasks quiet, and prove it")
    .description(
      "Print a patch that makes noisy tasks quiet. The noise comes from the server, from saved runs, or from running the command twice. With a command, the patch is proved on its hosts.",
    )
    .usage("[options] [file...] [-- ansible-playbook ...]")
    .argument("[file...]", "saved runs: files, folders, or - for standard input")
    .option("--write", "edit the checkout, and print no patch")
    .option("--task <name-or-id>", "only this task; repeatable", (name, earlier: string[] = []) => [...earlier, name])
    .showHelpAfterError("Ansible's command line goes after --.");
  addOtherFlagsOfRun(addConnectionOptions(fix, "a token with the scope read"), [
    "playbook",
    "environment",
    "mode",
    "fresh",
  ]);
  addReportOptions(fix)
    .addHelpText(
      "after",
      examples(
        "driftsift fix --write -- ansible-playbook -i staging site.yml",
        "driftsift fix --project infra > quiet.patch",
        "driftsift fix runs/ | git apply",
      ),
    )
    .action((operands, options) =>
      finish(async () => (await import("./commands/fix.ts")).fix(filesAndCommand(operands), options)),
    );
}
