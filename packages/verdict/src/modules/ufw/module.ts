import { type Description, general, type Output } from "../module.ts";
import { namedTarget, partOf } from "../target.ts";
import { textOf } from "../values.ts";

/** All of these together say which packets a rule is about. */
const ofRule = [
  "direction",
  "interface",
  "interface_in",
  "interface_out",
  "route",
  "proto",
  "from_ip",
  "from_port",
  "to_ip",
];

function nameOf({ args }: Output): string | null {
  if (!args) return null;
  if (args.rule) return textOf(args.to_port ?? args.port ?? args.name ?? args.from_ip ?? "any");
  if (args.default ?? args.policy) return `default policy, ${textOf(args.direction ?? "incoming")}`;
  return args.state ? "firewall" : "logging";
}

export default [
  {
    names: general("ufw"),
    comparesFirst: true,
    target: (output) => namedTarget("ufw", nameOf(output), output.args?.rule ? partOf(output.args, ofRule) : null),
    // A firewall that is reset or reloaded always says changed.
    actsEveryTime: ({ args }) => args?.state === "reset" || args?.state === "reloaded",
    // Its `commands` are all that it ran, looks included.
    steps: () => [],
  },
] satisfies Description[];
