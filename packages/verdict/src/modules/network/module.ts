import type { Description } from "../module.ts";

export default [
  {
    names: ["cisco.ios.ios_config"],
    // Every vendor's collection has one.
    namedLike: /_config$/,
    resendsLines: true,
    advice: {
      "module-mismatch": {
        fix: "Write each line exactly as `show running-config` prints it: no abbreviations, and no defaults.",
      },
    },
  },
] satisfies Description[];
