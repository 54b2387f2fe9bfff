import commands from "../command/module.ts";
import { builtin, type Description } from "../module.ts";

const [command] = commands;

/** It answers with the result of the job that it waited for, and most jobs are commands. */
export default [{ ...command, names: builtin("async_status") }] satisfies Description[];
