import { type CauseCases, edit, module, times } from "../../testing/story.ts";

const args = { path: "/env", regexp: "^(OPTS=.*)$", replace: "\\1 -x" };
const flags = (count: number) => `OPTS=${" -x".repeat(count)}\n`;
const growing = times(3, (count) => edit("replace", args, flags(count), flags(count + 1)));
const line = { path: "/env", line: "a=1" };

export default {
  fires: {
    "a replacement that matches its own result": growing,
    "the same without arguments": growing.map((result) => ({ ...result, invocation: undefined })),
    "the same without a diff": times(3, () => module("replace", args, true, { msg: "1 replacements made" })),
  },
  mustNot: {
    "when the line was edited too": ["drift", [...growing, edit("replace", args, "OPTS=-debug\n", "OPTS=-debug -x\n")]],
    "a line that something keeps deleting": ["drift", times(4, () => edit("lineinfile", line, "b=2\n", "b=2\na=1\n"))],
  },
} satisfies CauseCases;
