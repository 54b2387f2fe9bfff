import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { addCiCommands } from "./ci-commands.ts";
import { addDriftCommands } from "./drift-commands.ts";
import { addFindingsCommand } from "./findings-command.ts";
import { addRepairCommands } from "./repair-commands.ts";

/** Every command that needs only Node. */
export function newProgram(): Command {
  const program = new Command("driftsift")
    .description("Tell real drift from always-changed noise in Ansible runs.")
    .version(manifest.version);
  addCiCommands(program);
  addRepairCommands(program);
  addFindingsCommand(program);
  addDriftCommands(program);
  return program;
}
