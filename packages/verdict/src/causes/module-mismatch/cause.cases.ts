import { type CauseCases, copy, module, times } from "../../testing/story.ts";

const device = (...updates: string[]) =>
  module("cisco.ios.ios_config", { lines: ["shut", "mtu 9000"] }, updates.length > 0, { updates });
const quiet = module("cisco.ios.ios_config", { lines: ["mtu 9000"] }, false);
const widget = (before: string, after: string) =>
  module("widget", { name: "w" }, true, { diff: { before: { size: before }, after: { size: after } } });
const padded = (found: string, rest = "a = 1\n") =>
  module("lineinfile", { path: "/a", regexp: "b", line: "b   = 2" }, true, {
    diff: { before: `${rest}${found}\n`, after: `${rest}b   = 2\n`, before_header: "/a (content)" },
  });
const sync = (msg: string) => module("synchronize", { src: "site/", dest: "/www/" }, true, { msg });

export default {
  fires: {
    "the same correction in every run, with no ok ever": times(3, () => widget("2G", "1G")),
    "an abbreviated line": times(3, () => device("shut")),
    "an abbreviated line that came with an edit": [
      { tasks: [{ on: { a: quiet, b: quiet } }] },
      ...times(2, () => ({ commit: "c2", tasks: [{ on: { a: device("shut"), b: device("shut") } }] })),
    ],
    "synchronize on one host, after its first delivery": [sync(">f+++++++++ a\n"), sync(">f..t...... a\n")],
    "a value in another unit": times(3, () => widget("1073741824", "1G")),
    "a line that a program pads in its own way": [padded("b = 1"), padded("b = 2"), padded("b = 2")],
    "a final newline that the host drops": [copy("/a", "", "x\n"), copy("/a", "x", "x\n")],
    "synchronize setting attributes": times(3, () => sync(".d..t...... ./\n.f...p..... index.html\n")),
  },
  mustNot: {
    "a line beside the usual one": ["drift", [...times(3, () => device("shut")), device("shut", "mtu 9000")]],
    "another line that is edited beside it": [
      "undecided",
      [padded("b = 1"), padded("b = 2"), padded("b = 2", "a = 9\n")],
    ],
    "a line that has been ok": ["drift", [device(), device("mtu 9000")]],
    "a value that really differs, where the task has been ok": [
      "drift",
      [module("widget", { name: "w" }, false), ...times(3, () => widget("2G", "1G"))],
    ],
    "a module that has not yet been seen at rest": ["undecided", times(2, () => widget("2G", "1G"))],
    "synchronize sending content": [
      "drift",
      [...times(3, () => sync(".d..t...... ./\n")), sync(">f.st...... index.html\n")],
    ],
  },
} satisfies CauseCases;
