import type { Command } from "commander";

export function addServerCommands(_program: Command, _packageRoot: string): void {}
