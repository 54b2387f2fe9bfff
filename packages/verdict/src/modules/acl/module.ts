import { type Description, posix } from "../module.ts";
import { fileTarget, partOf, pathIn } from "../target.ts";
import { isOn } from "../values.ts";

export default [
  {
    names: posix("acl"),
    comparesFirst: true,
    target: ({ args }) => fileTarget(pathIn(args), partOf(args, ["etype", "entity", "entry", "default"])),
    ownsTree: ({ args }) => isOn(args?.recursive),
  },
] satisfies Description[];
