import { type CauseCases, dayOf, edit, module, times } from "../../testing/story.ts";

const args = { path: "/env", regexp: "^(OPTS=.*)$", replace: "\\1 -x" };
const flags = (count: number) => `OPTS=${" -x".repeat(count)}\n`;
const growing = times(3, (count) => edit("replace", args, flags(count), flags(count + 1)));
const line = { path: "/env", line: "a=1" };
const block = (given: Record<string, string>) =>
  module("blockinfile", { path: "/env", ...given }, true, { msg: "Block inserted" });

export default {
  fires: {
    "a replacement that matches its own result": growing,
    "the same without arguments": growing.map((result) => ({ ...result, invocation: undefined })),
    "the same without a diff": times(3, () => module("replace", args, true, { msg: "1 replacements made" })),
    "a block whose marker holds the time": times(3, (day) => block({ marker: `# {mark} ${dayOf(day)}`, block: "a" })),
  },
  mustNot: {
    "a block that holds the time": [
      "volatile-content",
      times(3, (day) => block({ marker: "# {mark}", block: dayOf(day) })),
    ],
    "when the line was edited too": ["drift", [...growing, edit("replace", args, "OPTS=-debug\n", "OPTS=-debug -x\n")]],
    "a line that something keeps deleting": ["drift", times(4, () => edit("lineinfile", line, "b=2\n", "b=2\na=1\n"))],
  },
} satisfies CauseCases;
