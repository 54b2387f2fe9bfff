#!/usr/bin/env node
// Built with all that it imports to dist/driftsift.mjs, which the server hands out.
import { newProgram } from "./program.ts";

await newProgram().parseAsync();
