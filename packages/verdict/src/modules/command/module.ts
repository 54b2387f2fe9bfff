import { linesOf } from "../../text/lines.ts";
import { line, picked } from "../asked.ts";
import { builtin, type Description, general, type Output, type SideEffect, windows } from "../module.ts";
import { everyOne } from "../target.ts";
import { stringOf, textOf } from "../values.ts";
import { pathsWritten, reboots, rulesFlushed, servicesStopped } from "./effects.ts";

function commandLine({ data, args }: Output): string | null {
  const given = data.cmd ?? data.command ?? args?._raw_params ?? args?.cmd ?? args?.argv ?? args?.script;
  return Array.isArray(given) ? given.map(textOf).join(" ") : stringOf(given);
}

const command = {
  names: [
    ...builtin("command shell expect"),
    ...general("psexec"),
    ...windows("win_command win_shell win_powershell win_psexec"),
  ],
  kind: "commands",
  target: () => null,
  commandLine,
  asked(output) {
    const text = commandLine(output);
    if (text === null) return null;
    const lines = line("cmd", text) + picked(output.args, ["chdir", "creates", "removes", "stdin"]);
    return { lines, shape: output.args ? 0 : 1 };
  },
  isGuarded: ({ args }) => Boolean(args?.creates || args?.removes),
  alsoWrites(output) {
    const text = commandLine(output) ?? "";
    return [
      ...pathsWritten(text).map(({ path, effect }) => ({ address: `file:${path}`, effect })),
      ...servicesStopped(text).map((name): SideEffect => ({ address: `service:${name}`, effect: "attributes" })),
      ...rulesFlushed(text).map((kind): SideEffect => ({ address: everyOne(kind), effect: "attributes" })),
    ];
  },
  modeShown({ status, data }) {
    if (data.censored) return status === "changed" ? "apply" : null;
    return data.start || stringOf(data.msg)?.startsWith("Did not run") ? "apply" : null;
  },
  ran: ({ data }) => Boolean(data.start),
  isUpkeep: (output) => reboots(commandLine(output) ?? ""),
  scratchPath: (output) => (/^\S*\bmktemp\b/.test(commandLine(output) ?? "") ? stringOf(output.data.stdout) : null),
  finds: (output) => ({
    paths: linesOf(stringOf(output.data.stdout) ?? ""),
    byAge: / -[acm](time|min) | ls -\w*t|^ls -\w*t/.test(commandLine(output) ?? ""),
  }),
} satisfies Description;

export default [
  command,
  { ...command, names: builtin("script"), readsElsewhere: true },
  { ...command, names: builtin("raw"), ran: ({ data }) => "rc" in data },
] satisfies Description[];
