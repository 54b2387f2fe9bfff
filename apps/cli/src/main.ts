#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { newProgram } from "./program.ts";
import { addServerCommands } from "./server-commands.ts";

// This file is built to dist/cli.js, in a checkout and in an installed package alike.
const packageRoot = fileURLToPath(new URL("..", import.meta.url));

const program = newProgram();
addServerCommands(program, packageRoot);
await program.parseAsync();
