import type { Command } from "commander";
import { ansibleCommand, examples, finish } from "./command-line.ts";
import {
  addConnectionOptions,
  addDeclaredOptions,
  addOtherFlagsOfRun,
  addReportOptions,
  addServerOptions,
} from "./options.ts";

/** Each command's code is loaded when it is chosen, so that `--help` starts at once. */
export function addCiCommands(program: Command): void {
  const files = ["<file...>", "files, folders, or - for standard input"] as const;
  // Ansible's own flags must never be taken for ours, even if the `--` was forgotten.
  program.enablePositionalOptions();

  addReportOptions(addServerOptions(program.command("run")))
    .summary("run Ansible with its normal log, then upload and sum up the run")
    .description("Run Ansible with its normal log, then upload and sum up the run. An outage never fails it.")
    .argument(...ansibleCommand)
    .passThroughOptions()
    .option("--save <file>", "also keep the recording, for `upload`, `analyze` or `fix`; it is not redacted")
    .addHelpText(
      "after",
      examples(
        "driftsift run --project infra -- ansible-playbook site.yml --diff",
        "driftsift run --project infra --fail-on drift -- ansible-playbook site.yml --check --diff",
      ),
    )
    .action((command, options) => finish(async () => (await import("./commands/run.ts")).run(command, options)));

  const aboutTheCheck = ["playbook", "environment", "host", "commit", "branch", "ci-url", "no-detect"];
  addReportOptions(addOtherFlagsOfRun(addConnectionOptions(program.command("plan")), aboutTheCheck))
    .summary("check a branch, and say what merging it would do")
    .description("Run a check with diffs, and say what merging this checkout would do. It changes no finding.")
    .argument(...ansibleCommand)
    .passThroughOptions()
    .option("--comment", "keep the plan in one comment on the pull request, on GitHub or GitLab")
    .option("--no-recheck", "never check a second time, and so miss new random values and unsorted lists")
    .addHelpText("after", examples("driftsift plan --fail-on new-noise --comment -- ansible-playbook site.yml"))
    .action((command, options) => finish(async () => (await import("./commands/plan.ts")).plan(command, options)));

  addReportOptions(addServerOptions(program.command("upload")))
    .description("upload saved runs, and any that an outage left in the spool")
    .argument("[file...]", files[1])
    .addHelpText(
      "after",
      examples(
        "driftsift upload run.json --project infra --fail-on drift",
        "driftsift upload old-logs/ --project infra --no-detect",
        "kubectl logs job/deploy | driftsift upload - --project infra",
      ),
    )
    .action((paths, options) => finish(async () => (await import("./commands/upload.ts")).upload(paths, options)));

  addReportOptions(addDeclaredOptions(program.command("analyze")))
    .description("judge saved runs without a server")
    .argument(...files)
    .option("--latest", "report and gate only each playbook's latest run; the others are its history")
    .addHelpText(
      "after",
      examples("driftsift analyze runs/", "driftsift analyze runs/ --latest --fail-on drift --report junit=drift.xml"),
    )
    .action((paths, options) => finish(async () => (await import("./commands/analyze.ts")).analyze(paths, options)));

  addReportOptions(program.command("idempotence"))
    .description("run a playbook twice, and fail if the second run changes anything")
    .argument(...ansibleCommand)
    .passThroughOptions()
    .option("--baseline <file>", "known noise, which does not fail")
    .option("--update-baseline", "write the changes found to the baseline file")
    .addHelpText(
      "after",
      examples(
        "driftsift idempotence -- ansible-playbook site.yml --diff",
        "driftsift idempotence --baseline noise.json --update-baseline -- ansible-playbook site.yml --diff",
      ),
    )
    .action((command, options) =>
      finish(async () => (await import("./commands/idempotence.ts")).idempotence(command, options)),
    );

  program.addHelpText(
    "after",
    `${examples(
      "driftsift run --project infra --fail-on drift -- ansible-playbook site.yml --check --diff",
      "driftsift idempotence -- ansible-playbook site.yml --diff",
      "driftsift analyze runs/",
    )}\n\nExit status: 0 passed, 1 wrong usage or unreadable input, 10 a gate failed,\n11 a gate could not be evaluated. \`run\` and \`plan\` pass on Ansible's status if that is not 0.`,
  );
}
