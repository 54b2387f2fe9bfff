// A small fleet with one of each kind of drift, for the databases in fixtures/databases/decided and the test that opens them.
import { createHash, randomUUID } from "node:crypto";

/**
 * @param {string} action
 * @param {object} args
 * @param {boolean} changed
 */
export const result = (action, args, changed, rest = {}) => ({
  action,
  changed,
  invocation: { module_args: args },
  ...rest,
});

/**
 * @param {string} path
 * @param {{ mode?: string, owner?: number }} found
 */
function attributes(path, found) {
  const after = { ...(found.mode && { mode: "0644" }), ...(found.owner && { owner: 0 }) };
  const state = { path, state: "file", mode: found.mode ?? "0644", uid: found.owner ?? 0, gid: 0 };
  const diff = { before: { path, ...found }, after: { path, ...after } };
  return result("file", { path, mode: "0644", owner: "root" }, Object.keys(found).length > 0, { ...state, diff });
}

/**
 * @param {string} wanted
 * @param {string} found
 */
export function rendered(wanted, found, dest = "/etc/motd") {
  if (found === wanted)
    return result("template", { dest }, false, { dest, checksum: createHash("sha1").update(wanted).digest("hex") });
  return result("template", { dest }, true, { diff: [{ before: found, after: wanted, before_header: dest }] });
}

/** @param {{ action: string, changed: boolean }[]} items */
const loop = (items) => ({
  action: items[0]?.action,
  changed: items.some(({ changed }) => changed),
  results: items.map((each, item) => ({ ...each, item })),
});

/**
 * By task: its result on a host that is clean, has drifted, or has drifted further in a way that engine 1 did not hash.
 * @param {"clean" | "drifted" | "further"} state
 * @param {string} host
 */
function tasks(state, host) {
  const [drifted, further] = [state !== "clean", state === "further"];
  const greeting = `Welcome to ${host}\nBe nice\n`;
  const edited = `Welcome to ${host}\n${further ? "" : "Be nice\n"}Ask before you reboot ${host}\n`;
  const account = (/** @type {string} */ name) => {
    const found = { name, shell: drifted ? "/bin/sh" : "/bin/bash", home: further ? "/tmp" : `/home/${name}` };
    return result("user", { name, state: "present", shell: "/bin/bash", home: `/home/${name}` }, drifted, found);
  };
  const rule = (/** @type {string} */ proto) =>
    result("community.general.ufw", { rule: "allow", port: "53", to_port: "53", proto }, drifted);
  const status = { ActiveState: drifted ? "inactive" : "active" };
  return {
    Mode: attributes("/etc/a.conf", { ...(drifted && { mode: "0640" }), ...(further && { owner: 1001 }) }),
    "Mode and owner": attributes("/etc/b.conf", drifted ? { mode: "0666", owner: 1001 } : {}),
    Lines: rendered(greeting, drifted ? edited : greeting),
    Accounts: loop(["alice", "bob"].map(account)),
    Firewall: loop(["tcp", "udp"].map(rule)),
    Service: result("systemd", { name: "app", state: "started" }, drifted, { name: "app", state: "started", status }),
    "Another collection": result("awx.awx.user", { username: "carol", state: "present" }, drifted),
    Noise: result("command", { _raw_params: "uptime" }, true, { cmd: ["uptime"], rc: 0, start: "now" }),
  };
}

/**
 * The output of the json callback.
 * @param {Date} at
 * @param {Parameters<typeof tasks>[0]} state
 * @param {(state: Parameters<typeof tasks>[0], host: string) => Record<string, object>} tasksOf
 */
export function storyRun(at, state, tasksOf = tasks) {
  const duration = { start: at.toISOString(), end: at.toISOString() };
  const [web1, web2] = [tasksOf(state, "web1"), Object.values(tasksOf(state, "web2"))];
  const entries = Object.entries(web1).map(([name, onWeb1], index) => ({
    task: { id: randomUUID(), name, path: `/infra/site.yml:${5 + 4 * index}`, duration },
    hosts: { web1: onWeb1, web2: web2[index] },
  }));
  const play = { id: randomUUID(), name: "Site", path: "/infra/site.yml:1", duration };
  return JSON.stringify({ plays: [{ play, tasks: entries }], stats: { web1: {}, web2: {} } });
}

/** What people decide, by task. */
export const decisions = {
  Mode: { state: "muted", reason: "Agreed" },
  "Mode and owner": { state: "muted", reason: "Agreed" },
  Lines: { state: "closed", verdict: "intended" },
  Accounts: { state: "muted", reason: "Agreed" },
  Firewall: { state: "muted", reason: "Agreed", hosts: ["web1"] },
  Service: { state: "acknowledged" },
  "Another collection": { state: "closed", verdict: "noise" },
};
