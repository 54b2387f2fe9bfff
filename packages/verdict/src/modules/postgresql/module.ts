import { meansTheSame } from "../../text/spelling.ts";
import { lineEditor } from "../lines/module.ts";
import { type Description, movedTo, type Output, type Step } from "../module.ts";
import { named, scopeOf } from "../naming.ts";
import { fileTarget, pathIn } from "../target.ts";
import { mostSteps } from "../unknown.ts";
import { textOf } from "../values.ts";

const postgresql = (names: string) => movedTo("community.postgresql", names);

/** One machine can run, or reach, several servers. */
const server = ["login_host", "login_port", "port", "login_unix_socket"];
const database = [...server, "login_db", "db"];

const statements = ({ data }: Output) => (Array.isArray(data.queries) ? data.queries.map(textOf) : []);

function onlySetsPassword(output: Output): boolean {
  const sent = statements(output);
  return sent.length === 1 && /^ALTER USER .* PASSWORD (?!NULL)/.test(sent.join());
}

const amount = /^(\d+( ?[kMGT]B)?|on|off)$/;

/** A check compares the two as text, so it can be believed only where they are plainly different amounts. */
function foundAnotherAmount({ data, args }: Output): boolean {
  const [found, wanted] = [textOf(data.prev_val_pretty), textOf(args?.value)];
  const sameForm = amount.test(found) && amount.test(wanted) && found.endsWith("B") === wanted.endsWith("B");
  return sameForm && !meansTheSame(found, wanted);
}

export default [
  {
    names: postgresql("postgresql_db"),
    comparesFirst: true,
    // The module overwrites its `db` with the database that it connects to.
    target: named({ by: ["name"], apart: [...server, "target"], echo: "db" }),
    actsEveryTime: ({ data, args }) => (args ? args.state === "dump" || args.state === "restore" : "cmd" in data),
  },
  {
    names: postgresql("postgresql_schema postgresql_ext"),
    comparesFirst: true,
    target: named({ by: ["name", "schema", "ext"], apart: database, echo: "schema" }),
  },
  {
    names: postgresql("postgresql_set"),
    comparesFirst: true,
    target: named({ by: ["name"], apart: server, echo: "name" }),
    comparesExactly: foundAnotherAmount,
  },
  {
    names: postgresql("postgresql_user"),
    comparesFirst: true,
    // Older releases also grant, one database at a time.
    target: named({ by: ["name", "user"], apart: [...database, "priv"], echo: "user" }),
    steps: (output) =>
      statements(output)
        .slice(0, mostSteps)
        .map((text): Step => ({ text, of: "configuration" })),
    routine: (output) => (onlySetsPassword(output) ? "set-password" : null),
    advice: {
      "unsalted-hash": {
        fix: "Give the password in plain text or as a fixed SCRAM hash, and log in as a user who may read `pg_authid`. Where nobody may, as on managed servers, leave the password of an existing role alone, as below.",
        arguments: { no_password_changes: true },
        warning:
          "Until then, this noise hides changes to the role's attributes. With `no_password_changes`, Ansible no longer corrects a password that someone changed.",
      },
    },
  },
  {
    names: postgresql("postgresql_privs"),
    comparesFirst: true,
    target: named({
      by: ["roles"],
      apart: [...database, "database", "type", "schema", "objs", "privs", "target_roles"],
    }),
    // It sends its grants whether or not they are needed, and compares afterwards.
    steps: () => [],
  },
  {
    names: postgresql("postgresql_membership"),
    comparesFirst: true,
    target: named({ by: ["target_roles"], apart: [...server, "groups"] }),
  },
  {
    ...lineEditor,
    names: postgresql("postgresql_pg_hba"),
    target: ({ args }) =>
      fileTarget(pathIn(args), scopeOf(args, ["contype", "databases", "users", "address", "netmask", "rules"])),
    // Its diff lists the rules that come and go.
    diffShowsState: false,
  },
] satisfies Description[];
