import { builtin, type Description, type Output } from "../module.ts";
import { distinct } from "../naming.ts";
import { namedTarget, type Target } from "../target.ts";
import { isOn, stringOf, textOf } from "../values.ts";

// The result repeats the table and the chain, and has the rule as iptables was given it, so no arguments are needed.
const tableOf = ({ data }: Output) => `${textOf(data.ip_version)} ${textOf(data.table)}`;
const chainOf = (output: Output) => `${tableOf(output)} ${textOf(output.data.chain)}`.trim();
const flushes = ({ data }: Output) => isOn(data.flush);

function target(output: Output): Target | null {
  const { data } = output;
  if (!data.table) return null;
  const [chain, rule] = [chainOf(output), stringOf(data.rule)];
  if (flushes(output)) return namedTarget("iptables", `all rules of ${chain}`);
  if (!rule) return namedTarget("iptables", `${isOn(data.chain_management) ? "chain" : "policy of"} ${chain}`);
  const name = distinct(`${chain} ${rule}`);
  // At its chain and its table it meets a task that flushes either. The part keeps the other rules there apart from it.
  return { name, addresses: [name, chain, tableOf(output)].map((each) => `iptables:${each}`), part: name };
}

export default [
  {
    names: builtin("iptables"),
    comparesFirst: true,
    target,
    actsEveryTime: flushes,
    alsoWrites: (output) => (flushes(output) ? [{ address: `iptables:${chainOf(output)}`, effect: "content" }] : []),
  },
] satisfies Description[];
