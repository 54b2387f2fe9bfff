import { type Description, inCollection, movedTo, type Output } from "../module.ts";
import { unknown } from "../unknown.ts";
import { isOn } from "../values.ts";

const always = ({ args }: Output, name: string) => isOn(args?.[name]) || args?.[name] === "always";

const routine = (output: Output) =>
  ["restart", "restarted", "recreate"].some((name) => always(output, name)) ? "restart" : unknown.routine(output);

export default [
  {
    names: [
      ...movedTo("community.docker", "docker_container"),
      ...inCollection("containers.podman", "podman_container"),
    ],
    routine,
    followsUpstream(output) {
      const { fields } = output.diffs;
      return always(output, "pull") && fields.length > 0 && fields.every(({ name }) => name === "image");
    },
  },
  { names: movedTo("community.docker", "docker_compose docker_compose_v2"), readsElsewhere: true, routine },
  { names: movedTo("community.docker", "docker_image"), readsElsewhere: true },
] satisfies Description[];
