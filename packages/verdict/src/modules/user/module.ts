import { type Difference, removed } from "../../model.ts";
import { valuesIn } from "../asked.ts";
import { type Baseline, builtin, type Description, type Output } from "../module.ts";
import { stringOf } from "../values.ts";

/** Only an account that the module has just created comes back with `system` and without `append`. */
const wasMissing = ({ data, args }: Output, predicted: boolean) =>
  predicted ? !("name" in data) && args?.state === "present" : "system" in data && !("append" in data);

function differences(output: Output, { asked, predicted }: Baseline): Difference[] {
  const { data, args } = output;
  if (wasMissing(output, predicted) && data.state !== "absent" && valuesIn(asked, "state")[0] === "present")
    return [removed];
  // A check reports the account as it is, and an apply as it has become.
  if (!predicted) return [];
  return ["shell", "home", "comment"].flatMap((name): Difference[] => {
    const [expected] = valuesIn(asked, name);
    const found = stringOf(data[name]);
    return expected && found && found !== expected && found !== args?.[name]
      ? [{ aspect: "field", name, expected, found }]
      : [];
  });
}

export default [
  {
    names: builtin("user"),
    comparesFirst: true,
    differences,
    routine: ({ data, args }) =>
      (args?.password ?? data.password) && args?.update_password !== "on_create" ? "set-password" : null,
    advice: {
      "unsalted-hash": {
        fix: "Give `password_hash` a stable salt as its second argument, such as `65534 | random(seed=inventory_hostname) | string`. Or set the password only once, as below.",
        arguments: { update_password: "on_create" },
        warning:
          "Until then, this noise hides other changes to the account, such as its groups. With `update_password: on_create`, Ansible no longer corrects a password that someone changed.",
      },
    },
  },
] satisfies Description[];
