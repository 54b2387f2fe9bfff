import { askedByArguments, askedByEcho, line } from "../asked.ts";
import { builtin, type Description, general, type Output, windows } from "../module.ts";
import { named, theOnly } from "../naming.ts";
import { stringOf } from "../values.ts";

/** Their `name` is the setting's value, over which two tasks can disagree, and does not say which thing is meant. */
function asked({ data, args }: Output) {
  if (!args) return askedByEcho(data);
  const { lines, shape } = askedByArguments(args, /^name$/);
  return { lines: line("value", args.name) + lines, shape };
}

export default [
  { names: [...builtin("group"), ...general("modprobe apache2_module")], comparesFirst: true },
  {
    names: [...builtin("hostname"), ...windows("win_hostname")],
    comparesFirst: true,
    target: theOnly("host name"),
    asked,
  },
  {
    names: [...general("timezone"), ...windows("win_timezone")],
    comparesFirst: true,
    target: theOnly("time zone"),
    asked,
  },
  { names: general("locale_gen"), comparesFirst: true, target: named({ by: ["name"], echo: "name" }) },
  {
    names: general("alternatives"),
    comparesFirst: true,
    // Any number of paths can be on offer under one name, and only one can be chosen.
    target: named({ by: ["name"], apart: ({ state }) => (state === "present" || state === "absent" ? ["path"] : []) }),
  },
  {
    names: general("sysrc"),
    comparesFirst: true,
    target: named({
      by: ["name"],
      apart: ({ state }) => ["path", "jail", ...(stringOf(state)?.startsWith("value_") ? ["value"] : [])],
    }),
  },
  {
    names: general("sudoers"),
    comparesFirst: true,
    target: named({ by: ["name"], apart: ["sudoers_path"] }),
    keptIn: ({ args }) => args && `file:${stringOf(args.sudoers_path) ?? "/etc/sudoers.d"}/${args.name}`,
  },
] satisfies Description[];
