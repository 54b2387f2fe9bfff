import { type Description, type Output, posix } from "../module.ts";
import { distinct, listed } from "../naming.ts";
import { namedTarget, type Target } from "../target.ts";
import { isOn, stringOf, textOf } from "../values.ts";

/** A task gives one of these. A zone can have any number of each. */
const entries = ["service", "port", "protocol", "port_forward", "rich_rule", "source", "interface", "icmp_block"];
/** A zone has one of each, and the argument is its value. */
const settings = ["masquerade", "forward", "icmp_block_inversion", "target"];

function target({ args }: Output): Target | null {
  // Its message names neither the zone nor, unless it changed, the entry.
  if (!args) return null;
  const entry = entries.find((name) => listed(args[name]));
  const what = entry ? `${entry} ${listed(args[entry])}` : settings.find((name) => textOf(args[name]));
  const zone = stringOf(args.zone);
  const name = [what, zone && `zone ${zone}`].filter(Boolean).join(" in ");
  // The saved rules and those in force are separate, and a task may set either alone.
  const part = !isOn(args.permanent) ? "runtime" : isOn(args.immediate) ? null : "permanent";
  return namedTarget("firewalld", distinct(name), part);
}

export default [{ names: posix("firewalld"), comparesFirst: true, target }] satisfies Description[];
