import { objectOf } from "@driftsift/ansible";
import { valuesIn } from "../asked.ts";
import { builtin, type Description, general, type Output, windows } from "../module.ts";
import { nameAmong, namedTarget } from "../target.ts";
import { stringOf } from "../values.ts";

/** systemd's modules report the unit's status from before they acted. */
const activeState = ({ data }: Output) => stringOf(objectOf(data.status).ActiveState);

export default [
  {
    names: [
      ...builtin("service systemd systemd_service sysvinit"),
      ...general("supervisorctl runit svc openwrt_init launchd"),
      ...windows("win_service"),
    ],
    kind: "services",
    comparesFirst: true,
    target: ({ data, args }) => namedTarget("service", nameAmong(args ?? data)?.replace(/\.service$/, "") ?? null),
    wasRunning: (output) => (output.data.status ? activeState(output) === "active" : null),
    differences(output, { asked, othersWrote }) {
      const wasStopped = output.data.state === "started" && /^(inactive|failed)$/.test(activeState(output) ?? "");
      if (!wasStopped || othersWrote || valuesIn(asked, "state")[0] !== "started") return [];
      return [{ aspect: "running", expected: "started", found: "stopped" }];
    },
  },
] satisfies Description[];
