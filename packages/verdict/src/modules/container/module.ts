import { linesOf } from "../../text/lines.ts";
import type { Diffs } from "../diffs.ts";
import { type Description, inCollection, movedTo, type Output } from "../module.ts";
import { unknown } from "../unknown.ts";
import { isOn } from "../values.ts";

const always = ({ args }: Output, name: string) => isOn(args?.[name]) || args?.[name] === "always";

const routine = (output: Output) =>
  ["restart", "restarted", "recreate"].some((name) => always(output, name)) ? "restart" : unknown.routine(output);

const imageId = /^(sha256:)?[\da-f]{12,}$/;

/** Only the id behind the same tag differs. Where this task does not pull, another has, and then on every host. */
function followsUpstream(output: Output, everywhere: boolean): boolean {
  const { fields } = output.diffs;
  if (fields.length === 0 || !fields.every(({ name }) => name === "image")) return false;
  return (
    always(output, "pull") ||
    (everywhere && fields.every(({ before, after }) => imageId.test(before ?? "") && imageId.test(after ?? "")))
  );
}

/** Podman's modules write a line `name - value` for each option that differs, and nothing of the rest. */
export function optionLinesAsFields(given: Diffs): Diffs {
  const [text] = given.texts;
  if (!text) return given;
  const optionsIn = (side: string) =>
    new Map(linesOf(side).map((line) => [line.split(" - ", 1)[0] ?? "", line.slice(line.indexOf(" - ") + 3)]));
  const [found, wanted] = [optionsIn(text.before), optionsIn(text.after)];
  const fields = [...new Set([...found.keys(), ...wanted.keys()])]
    .map((name) => ({ name, before: found.get(name) ?? null, after: wanted.get(name) ?? null }))
    .filter(({ before, after }) => before !== after);
  return { ...given, texts: [], fields };
}

export default [
  { names: movedTo("community.docker", "docker_container"), routine, followsUpstream },
  {
    names: inCollection("containers.podman", "podman_container"),
    routine,
    followsUpstream,
    readDiffs: optionLinesAsFields,
  },
  {
    names: movedTo("community.docker", "docker_compose docker_compose_v2"),
    readsElsewhere: true,
    routine,
    followsUpstream: (output, everywhere) => everywhere && always(output, "pull"),
  },
  {
    names: movedTo("community.docker", "docker_image"),
    readsElsewhere: true,
    followsUpstream: (output) => always(output, "force_source") && output.args?.source === "pull",
  },
] satisfies Description[];
