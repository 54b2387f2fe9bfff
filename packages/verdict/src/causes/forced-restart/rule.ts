import { capitalised, changedApplies, neverOk, subject } from "../../evidence/sighting.ts";
import { isOn, objectOf } from "../../units/json.ts";
import { argumentsOf, type Cause, yaml } from "../cause.ts";
import page from "./page.md?raw";

export const forcedRestart: Cause = {
  id: "forced-restart",
  page,
  explain(change) {
    const { args, data, module } = change.unit;
    // The first sight of one may be that of a handler in the play.
    if (!change.past && change.known.noise?.cause !== "forced-restart") return null;
    const status = objectOf(data.status);
    const asked =
      /^(restarted|reloaded)$/.test(String(args?.state ?? data.state)) || status?.restarted || status?.reloaded;
    const container =
      /container|compose/.test(module.name) &&
      ["restart", "restarted", "recreate"].some((name) => isOn(args?.[name]) || args?.[name] === "always");
    // Without its arguments, systemd's restart looks like a start, but of a unit that was running.
    const unnamed =
      module.family === "service" &&
      !args &&
      neverOk(change) &&
      (status ? status.ActiveState === "active" : changedApplies(change) >= 3);
    if (!asked && !container && !unnamed && !/^(win_)?reboot$/.test(module.name)) return null;
    return `${capitalised(subject(change))} is restarted or reloaded on every run, whether or not anything changed.`;
  },
  advise(change) {
    const name = `Restart ${change.unit.target?.name ?? "it"}`;
    const args = {
      name: change.unit.target?.name,
      state: "restarted",
      ...argumentsOf(change, "state", "restart", "recreate"),
    };
    return {
      fix: `Make it a handler, and add \`notify: ${name}\` to the tasks that change its configuration.`,
      snippet: yaml({ handlers: [{ name, [change.unit.module.action]: change.unit.target ? args : {} }] }),
    };
  },
};
