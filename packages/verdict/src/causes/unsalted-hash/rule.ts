import { neverOk, subject } from "../../evidence/sighting.ts";
import { type Cause, repeats, snippet } from "../cause.ts";
import page from "./page.md?raw";

export const unsaltedHash: Cause = {
  id: "unsalted-hash",
  page,
  explain(change) {
    const { unit, past, peers } = change;
    if (unit.module.name !== "user" || !(unit.args?.password ?? unit.data.password)) return null;
    if (unit.args?.update_password === "on_create" || !repeats(change)) return null;
    const { ok, changed } = peers.tally(unit);
    // A password that was given its random salt later has been ok, and now changes everywhere, run after run.
    const relapsed = ok === 0 && changed > 1 && (past?.unrest?.applies ?? 0) >= 1 && past?.unrest?.verdict !== "drift";
    if (!(neverOk(change) || relapsed) || (past?.matched === undefined && changed < 2)) return null;
    return `The password of ${subject(change)} is set again on every run, as happens when its hash gets a new salt each time.`;
  },
  advise: (change) => ({
    fix: "Give the hash a stable salt, or add `update_password: on_create`.",
    snippet: snippet(change, {
      name: change.unit.target?.name ?? "NAME",
      password: "{{ password | password_hash('sha512', 65534 | random(seed=inventory_hostname) | string) }}",
    }),
    warning: "With `update_password: on_create`, Ansible no longer corrects a password that someone changed.",
  }),
};
