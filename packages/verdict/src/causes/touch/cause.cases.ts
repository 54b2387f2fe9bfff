import { type CauseCases, module, times } from "../../testing/story.ts";

const touch = (before: object, after: object = {}) =>
  module("file", { path: "/log", state: "touch", mode: "0640" }, true, {
    state: "file",
    mode: "0640",
    diff: { before: { state: "file", mtime: 1, ...before }, after: { state: "touch", mtime: 2, ...after } },
  });

const bare = (rest: object) => ({ action: "file", changed: true, dest: "/log", ...rest });

export default {
  fires: {
    "at first sight": [touch({})],
    "run after run": times(3, () => touch({})),
    "a result with neither arguments nor diff": times(2, () => bare({ state: "file" })),
  },
  mustNot: {
    "a link with neither arguments nor diff": ["undecided", times(2, () => bare({ src: "/a", state: "link" }))],
    "when the mode was changed too": ["drift", [touch({}), touch({ mode: "0666" }, { mode: "0640" })]],
    "when the file was deleted": ["drift", [touch({}), touch({ state: "absent" })]],
    "when it first creates the file": ["undecided", [touch({ state: "absent" })]],
  },
} satisfies CauseCases;
