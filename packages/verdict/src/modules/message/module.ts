import { type Description, general } from "../module.ts";

/** They send a message, and leave every host as it was. */
export default [
  { names: general("slack mail"), kind: "controller", target: () => null, asked: () => null },
] satisfies Description[];
