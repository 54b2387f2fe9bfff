import { type Description, general } from "../module.ts";
import { named } from "../naming.ts";

export default [
  {
    names: general("deploy_helper"),
    comparesFirst: true,
    // Each state is another step of a deployment, and none undoes another.
    target: named({ by: ["path"], apart: ["state"] }),
    // There is an old release to remove whenever a new one has come.
    isUpkeep: ({ data, args }) => (args ?? data).state === "clean",
  },
] satisfies Description[];
