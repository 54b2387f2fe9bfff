// A story for decided-fixture.mjs, with lines that the first release redacted otherwise than later ones do.
import { rendered, result, storyRun as runOf } from "./decided-story.mjs";

/** @param {"clean" | "drifted" | "further"} state */
function tasks(state) {
  /** @type {(dest: string, line: string, values: Record<typeof state, string>) => object} */
  const file = (dest, line, values) =>
    rendered(`# Ours\n${line}${values.clean}\n`, `# Ours\n${line}${values[state]}\n`, dest);
  const numbers = { clean: "3000", drifted: "5000", further: "7000" };
  const command = "snmpwalk -c madeup sw1";
  return {
    // It kept this one, and hid the next two.
    Community: file("/etc/snmp/snmpd.conf", "com2sec ours default ", {
      clean: "alpha",
      drifted: "bravo",
      further: "charlie",
    }),
    Cluster: file("/etc/corosync/corosync.conf", "token: ", numbers),
    Defaults: file("/etc/default/valkey", "ULIMIT=", numbers),
    Noise: result("command", { _raw_params: command }, true, { cmd: command.split(" "), rc: 0, start: "now" }),
  };
}

/** @type {(at: Date, state: Parameters<typeof tasks>[0]) => string} */
export const storyRun = (at, state) => runOf(at, state, tasks);

const mute = { state: "muted", reason: "Agreed" };
export const decisions = { Community: mute, Cluster: mute, Defaults: mute };
export const settings = { repositoryUrl: "https://ci:made,up@git.example.org/infra.git", quietDays: 30 };
