import { objectOf } from "@driftsift/ansible";
import { type Description, inCollection, movedTo, type Output } from "../module.ts";
import { named } from "../naming.ts";
import { isOn } from "../values.ts";

const docker = (names: string) => movedTo("community.docker", names);

const pullsAlways = ({ args }: Output) => args?.pull === "always";

export default [
  {
    names: docker("docker_network"),
    comparesFirst: true,
    // With `appends`, each task answers only for the containers that it names.
    target: named({ by: ["name"], apart: ({ appends }) => ["docker_host", ...(isOn(appends) ? ["connected"] : [])] }),
    actsEveryTime: ({ args }) => isOn(args?.force),
  },
  // Its diff shows options that differ even where it leaves them, so an ok result with a diff is no hidden write.
  { names: docker("docker_volume"), target: named({ by: ["volume_name", "name"], apart: ["docker_host"] }) },
  {
    names: docker("docker_login"),
    comparesFirst: true,
    target: named({ by: ["registry_url"], apart: ["config_path", "username"] }),
    actsEveryTime: ({ args }) => isOn(args?.reauthorize),
  },
  {
    names: inCollection("community.docker", "docker_image_pull"),
    target: named({ by: ["name"], apart: ["tag", "platform", "docker_host"] }),
    // An image that was there and is now another has moved in its registry.
    followsUpstream: (output) =>
      pullsAlways(output) && output.diffs.fields.some(({ name, before }) => name === "id" && before !== null),
    // A check puts `unknown` for the image that it would leave.
    diffShowsState: false,
    falsePrediction: (output) => (pullsAlways(output) && objectOf(output.data.image).Id ? "target-is-there" : null),
    advice: {
      "check-mode-artifact": {
        why: "The image is there, and a check does not ask the registry for a newer one",
        fix: "Name a tag that does not move, and pull it only when it is missing.",
        arguments: { pull: "not_present" },
      },
    },
  },
  {
    names: [...docker("docker_prune"), ...inCollection("containers.podman", "podman_prune")],
    target: () => null,
    // It clears what ordinary use leaves behind.
    isUpkeep: () => true,
  },
] satisfies Description[];
