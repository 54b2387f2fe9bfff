import { type Description, movedTo, type Output } from "../module.ts";
import { named } from "../naming.ts";
import { isOn, stringOf, textOf } from "../values.ts";

const mysql = (names: string) => movedTo("community.mysql", names);

/** One machine can run, or reach, several servers. */
const server = ["login_host", "login_port", "login_unix_socket"];

/** The message names the last correction, and privileges come after the password. */
const correction = ({ data }: Output) => /privileges|TLS|Attributes|locked/i.test(textOf(data.msg));

function resetsPassword(output: Output): boolean {
  const { data, args } = output;
  if (!data.password_changed || correction(output)) return false;
  // A plain `password` is compared by its hash. What a plugin makes of its string cannot be foreseen without a salt.
  return !args || Boolean(args.plugin_auth_string && !args.salt);
}

/** MariaDB takes the first name, and reports the second. */
const renamedPrivilege = "Privileges updated: granted ['REPLICATION CLIENT'], revoked ['BINLOG MONITOR']";

export default [
  {
    names: mysql("mysql_db"),
    comparesFirst: true,
    target: named({ by: ["name"], apart: [...server, "target"], echo: "db_list" }),
    actsEveryTime: ({ data, args }) => (args ? args.state === "dump" || args.state === "import" : "msg" in data),
  },
  {
    names: mysql("mysql_user"),
    comparesFirst: true,
    target: named({
      by: ["name", "user"],
      // Tasks that add or take away single privileges share the account.
      apart: (args) => [
        ...server,
        "host",
        "host_all",
        ...(isOn(args.append_privs) || isOn(args.subtract_privs) ? ["priv"] : []),
      ],
      echo: "user",
    }),
    steps: (output) =>
      [output.data.password_changed ? "Password updated" : "", correction(output) ? textOf(output.data.msg) : ""]
        .filter(Boolean)
        .map((text) => ({ text, of: "configuration" })),
    routine: (output) => (resetsPassword(output) ? "set-password" : null),
    falsePrediction: ({ data }) =>
      stringOf(data.msg) === renamedPrivilege && !data.password_changed ? "target-is-there" : null,
    advice: {
      "unsalted-hash": {
        fix: "The server salts `plugin_auth_string`, so the module cannot compare it. Give a fixed `salt` of 20 characters, or the finished `plugin_hash_string`. Or set the password only once, as below.",
        arguments: { update_password: "on_create" },
        warning: "With `update_password: on_create`, Ansible no longer corrects a password that someone changed.",
      },
      "check-mode-artifact": {
        why: "MariaDB reports `REPLICATION CLIENT` as `BINLOG MONITOR`, and a check compares the names",
        fix: "In `priv`, write `BINLOG MONITOR` in place of `REPLICATION CLIENT`.",
        warning: "Until then, a check may miss other changes to the account's privileges.",
      },
    },
  },
  {
    names: mysql("mysql_variables"),
    comparesFirst: true,
    target: named({ by: ["variable"], apart: [...server, "mode"] }),
  },
] satisfies Description[];
