import type { JsonObject } from "@driftsift/ansible";
import { sha1OfNothing } from "../../modules/diffs.ts";
import { type CauseCases, module } from "../../testing/story.ts";

const [one, two] = ["1".repeat(40), "2".repeat(40)];
const check = (result: JsonObject) => ({ mode: "check" as const, tasks: [result] });
const download = (changed: boolean, checksum_src: string, checksum_dest: string | null) =>
  module("get_url", { url: "https://example.org/a", dest: "/a" }, changed, { dest: "/a", checksum_src, checksum_dest });
const git = (changed: boolean, before: string, after: string) =>
  module("git", { repo: "r", dest: "/app", version: "v1" }, changed, { before, after });
const pip = (changed: boolean, rest = {}) => module("pip", { requirements: "/r.txt" }, changed, rest);
const unknown = (changed: boolean) => module("acme.tools.widget", { name: "w" }, changed);

export default {
  fires: {
    "get_url without a checksum": [download(false, one, one), check(download(true, sha1OfNothing, one))],
    "pip with requirements": [pip(false, { cmd: ["pip", "install"] }), check(pip(true))],
    "git at the wanted revision": [git(false, one, one), check(git(true, one, one))],
    "a module whose prediction an apply has refuted": [
      unknown(false),
      check(unknown(true)),
      unknown(false),
      check(unknown(true)),
    ],
  },
  mustNot: {
    "a download that was edited": ["drift", [download(false, one, one), check(download(true, sha1OfNothing, two))]],
    "a download that was deleted": ["drift", [download(false, one, one), check(download(true, sha1OfNothing, null))]],
    "a branch that has moved on": ["intended", [git(false, one, one), check(git(true, one, two))]],
    "a module that has been ok in a check": ["drift", [unknown(false), check(unknown(false)), check(unknown(true))]],
  },
} satisfies CauseCases;
