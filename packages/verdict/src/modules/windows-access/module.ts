import { type Description, type Output, windows } from "../module.ts";
import { named } from "../naming.ts";

/** It tests a password by logging in, which fails for an account that is disabled or whose password has expired. */
const resetsPassword = ({ data, args, diffs }: Output) =>
  Boolean(args?.password && (data.account_disabled || data.password_expired)) &&
  args?.update_password !== "on_create" &&
  diffs.fields.every(({ name }) => name === "password");

export default [
  {
    names: windows("win_user"),
    comparesFirst: true,
    target: named({
      by: ["name"],
      apart: ({ groups_action }) => (groups_action === "add" || groups_action === "remove" ? ["groups"] : []),
      echo: "name",
    }),
    // Its diff has one placeholder for any password that it found, and another for one that it set.
    diffShowsState: false,
    routine: (output) => (resetsPassword(output) ? "set-password" : null),
    advice: {
      "unsalted-hash": {
        fix: "`win_user` cannot test the password of an account that is disabled or whose password has expired. Set it only once.",
        arguments: { update_password: "on_create" },
        warning: "With `update_password: on_create`, Ansible no longer corrects a password that someone changed.",
      },
    },
  },
  {
    names: windows("win_group win_group_membership win_user_right"),
    comparesFirst: true,
    target: named({ by: ["name"], apart: ["members", "users"], echo: "name" }),
  },
  {
    names: windows("win_acl win_owner"),
    comparesFirst: true,
    // The path may be a key of the registry, and its content is not touched.
    target: named({ by: ["path"], apart: (args) => (args.rights ? ["user", "type", "rights", "inherit"] : []) }),
  },
] satisfies Description[];
