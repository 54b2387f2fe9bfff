import { objectOf } from "@driftsift/ansible";
import type { Difference } from "../../model.ts";
import { valuesIn } from "../asked.ts";
import { builtin, type Description, general, type Output, windows } from "../module.ts";
import { everyOne, nameAmong, namedTarget } from "../target.ts";
import { unknown } from "../unknown.ts";
import { stringOf } from "../values.ts";

const unitOf = ({ data, args }: Output) => nameAmong(args ?? data)?.replace(/\.service$/, "") ?? null;

/** systemd's modules report the unit's status from before they acted. */
const activeState = ({ data }: Output) => stringOf(objectOf(data.status).ActiveState);

/** It runs to its end and stops, so starting it is a change each time. */
function runsOnce({ data }: Output): boolean {
  const status = objectOf(data.status);
  return status.Type === "oneshot" && status.RemainAfterExit === "no" && data.state === "started";
}

/** sysvinit's module says of each thing that it was asked whether it had to do it. */
const hadToStart = ({ data }: Output) => objectOf(objectOf(data.status).started).changed === true;

export default [
  {
    names: [
      ...builtin("service systemd systemd_service sysvinit"),
      ...general("supervisorctl runit svc openwrt_init launchd"),
      ...windows("win_service"),
    ],
    kind: "services",
    comparesFirst: true,
    target: (output) => namedTarget("service", unitOf(output)),
    wasRunning: (output) => (output.data.status ? activeState(output) === "active" : null),
    // An init script without a working `status` is started in every run.
    comparesExactly: (output) => activeState(output) !== null,
    actsEveryTime: runsOnce,
    // firewalld goes back to its saved rules.
    alsoWrites: (output) =>
      unitOf(output) === "firewalld" ? [{ address: everyOne("firewalld"), effect: "attributes" }] : [],
    routine: (output) => (runsOnce(output) ? "restart" : unknown.routine(output)),
    differences(output, { asked, othersWrote }) {
      if (othersWrote) return [];
      const { data, args } = output;
      const differences: Difference[] = [];
      const foundInactive = data.state === "started" && /^(inactive|failed)$/.test(activeState(output) ?? "");
      const [state] = valuesIn(asked, "state");
      // Without arguments, sysvinit's results leave no baseline, but name the state that they brought about.
      if (
        ((foundInactive && state === "started") || (hadToStart(output) && (state ?? "started") === "started")) &&
        !runsOnce(output)
      )
        differences.push({ aspect: "running", expected: "started", found: "stopped" });
      const unitFile = stringOf(objectOf(data.status).UnitFileState);
      const staysEnabled = valuesIn(asked, "enabled")[0] === "true" && (args ?? data).enabled === true;
      if (staysEnabled && (unitFile === "disabled" || unitFile === "masked"))
        differences.push({ aspect: "field", name: "UnitFileState", expected: "enabled", found: unitFile });
      return differences;
    },
  },
] satisfies Description[];
