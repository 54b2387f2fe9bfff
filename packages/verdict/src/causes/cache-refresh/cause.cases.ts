import { type CauseCases, module } from "../../testing/story.ts";

const apt = (args: object, changed: boolean, rest: object = {}) =>
  module("apt", { update_cache: true, ...args }, changed, { cache_updated: true, ...rest });
const installed = { stdout: "The following NEW packages will be installed:\n  jq\n0 upgraded" };

export default {
  fires: {
    "apt with nothing but update_cache": [apt({}, true)],
    "the same without arguments": [{ action: "apt", changed: true, cache_updated: true }],
    "another package manager": [module("community.general.pacman", { update_cache: true }, true)],
  },
  mustNot: {
    "when a package had to be installed again": [
      "drift",
      [apt({ name: "jq" }, false), apt({ name: "jq" }, true, installed)],
    ],
    "an upgrade": [
      "intended",
      [apt({ upgrade: "dist" }, false), apt({ upgrade: "dist" }, true, { stdout: "1 upgraded" })],
    ],
  },
} satisfies CauseCases;
