import { type CauseCases, module, times } from "../../testing/story.ts";

const user = (changed: boolean, args: object = {}, rest: object = { append: false }) =>
  module(
    "user",
    { name: "ops", state: "present", shell: null, password: "VALUE_SPECIFIED_IN_NO_LOG_PARAMETER", ...args },
    changed,
    { name: "ops", ...rest },
  );

export default {
  fires: { "a password that is never ok": times(2, () => user(true)) },
  mustNot: {
    "a password that has been ok": ["drift", [user(true), user(false), user(true)]],
    "an account that was deleted": ["drift", [user(true), user(true), user(true, {}, { system: false })]],
    "a new shell": ["intended", [user(true), user(true), { commit: "c2", tasks: [user(true, { shell: "/bin/zsh" })] }]],
  },
} satisfies CauseCases;
