#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { addCiCommands } from "./ci-commands.ts";
import { addServerCommands } from "./server-commands.ts";

// This file is built to dist/cli.js, in a checkout and in an installed package alike.
const packageRoot = fileURLToPath(new URL("..", import.meta.url));

const program = new Command("driftsift")
  .description("Tell real drift from always-changed noise in Ansible runs.")
  .version(JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")).version);
addCiCommands(program);
addServerCommands(program, packageRoot);
await program.parseAsync();
