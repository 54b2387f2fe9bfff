import { optionLinesAsFields } from "../container/module.ts";
import { type Description, inCollection, type Output } from "../module.ts";
import { named } from "../naming.ts";
import { unknown } from "../unknown.ts";
import { isOn } from "../values.ts";

const podman = (names: string) => inCollection("containers.podman", names);

const pullsAgain = ({ args }: Output) => isOn(args?.force) && args?.state === "present";

export default [
  {
    // They compare with what podman reports, which spells some options otherwise, and so may never settle.
    names: podman("podman_pod podman_network podman_volume"),
    target: named({ by: ["name"] }),
    readDiffs: optionLinesAsFields,
    routine: (output) => (isOn(output.args?.recreate) ? "restart" : unknown.routine(output)),
  },
  {
    names: podman("podman_image"),
    // Its `path` is a folder to build from.
    target: named({ by: ["name"], apart: ["tag", "arch"] }),
    readsElsewhere: true,
    followsUpstream: (output) => pullsAgain(output) && !output.args?.path,
    falsePrediction: (output) => (pullsAgain(output) ? "did-not-look" : null),
    advice: {
      "check-mode-artifact": {
        why: "With `force`, a check expects a pull and does not ask the registry",
        fix: "Name a tag that does not move, and drop `force`.",
        arguments: { force: false },
      },
    },
  },
  { names: podman("podman_login"), target: named({ by: ["registry"], apart: ["authfile", "username"] }) },
] satisfies Description[];
